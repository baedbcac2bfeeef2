// The sheet as CSV that Excel can read: UTF-8 with a byte order mark, and CRLF.
import { language, t } from "../i18n";
import { doubling } from "../i18n/words";
import { clashes } from "./changes";
import { hasTrueTotals, type Row, rowsOf } from "./rows";
import type { Change, Entry, Names, Sheet } from "./types";
import { dealerName, otherTeam, outcomeOf, sideName, splitBid, TEAMS } from "./words";

type Cell = string | number | undefined;

const MARK = "\u200e";
const NOT_PLAINLY_TEXT = /^\P{L}|\p{N}|^(true|false|vrai|faux)\s*$/iu;

/** Excel splits at semicolons where the comma is the decimal mark, and at commas elsewhere. */
function separator(): string {
  return (0.5).toLocaleString(language()).includes(",") ? ";" : ",";
}

/**
 * A cell that stays text. A spreadsheet reads even a quoted cell as a formula, a number, a date or a boolean if it
 * looks like one, so such a cell gets an invisible first character. So does each such part of a cell, since a reader
 * that expects another separator takes no notice of our quotes and splits there.
 */
function asText(text: string): string {
  const guarded = text.replace(/[^,;\t]+/g, (part, at: number) =>
    NOT_PLAINLY_TEXT.test(at ? part.replace(/^[\s"]+/, "") : part) ? MARK + part : part,
  );
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** The cells from the takers to the announcements. */
function entryCells(names: Names, entry: Entry, outcome: string): Cell[] {
  const { height, strain } = splitBid(entry.bid);
  const cards = TEAMS.map((team) => {
    const theirs = entry.points?.[otherTeam(team)];
    return entry.points?.[team] ?? (theirs === undefined ? undefined : 162 - theirs);
  });
  return [
    entry.takers ? sideName(names, entry.takers) : undefined,
    height === "capot" || height === "generale" ? t(`call.${height}`) : Number(height) || undefined,
    [strain && t(`strain.${strain}`), doubling(entry)].filter(Boolean).join(", "),
    outcome,
    ...cards,
    ...[entry.belotes, entry.announcements].flatMap((by) => TEAMS.map((team) => by?.[team])),
  ];
}

function rowCells(names: Names, row: Row, withTotals: boolean): Cell[] {
  const outcome = row.result && !row.totals ? `${outcomeOf(row)} (${t("sheet.not_counted")})` : outcomeOf(row);
  return [
    row.deal,
    dealerName(names, row.dealer),
    ...entryCells(names, row.entry, outcome),
    ...[row.result?.scores, withTotals ? row.totals : null].flatMap((by) => TEAMS.map((team) => by?.[team])),
  ];
}

/** Changes that the server does not have are there too, marked as such and without a score. */
export function csvOf(sheet: Sheet, unsent: Change[]): string {
  const single = [
    "heading.deal",
    "seat.dealer",
    "sheet.takers",
    "heading.contract",
    "sheet.terms",
    "sheet.outcome",
  ] as const;
  const paired = ["sheet.cards", "line.belote", "line.announcements", "sheet.marked", "sheet.total"] as const;
  const headings = [
    ...single.map((key) => t(key)),
    ...paired.flatMap((key) => TEAMS.map((team) => `${t(key)} ${sideName(sheet.names, team)}`)),
  ];
  const rows = rowsOf(sheet, unsent);
  const disputed = unsent.filter(clashes).flatMap(({ entry }) => entry ?? []);
  const table: Cell[][] = [
    headings,
    ...rows.map((row, at) => rowCells(sheet.names, row, hasTrueTotals(rows, at))),
    ...disputed.map((entry) => [undefined, undefined, ...entryCells(sheet.names, entry, t("sheet.row.refused"))]),
  ];
  const written = (cell: Cell) => (typeof cell === "number" ? cell : cell ? asText(cell) : "");
  const lines = table.map((cells) => headings.map((_, column) => written(cells[column])).join(separator()));
  return `\ufeff${lines.map((line) => `${line}\r\n`).join("")}`;
}
