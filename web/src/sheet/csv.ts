// The sheet as CSV that a French Excel can read: UTF-8 with a byte order mark, semicolons and CRLF.
import { t } from "../i18n";
import { doubling } from "../i18n/words";
import { teamOf } from "../shared/seats";
import type { Line, Sheet } from "./types";
import { dealerName, otherTeam, sideName, splitBid, TEAMS } from "./words";

type Cell = string | number | undefined;

/**
 * A cell that stays text. A spreadsheet reads even a quoted cell as a formula, a number, a date or a boolean if it
 * looks like one, so such a cell gets an invisible first character.
 */
function asText(text: string): string {
  const risky = /^\P{L}|\p{N}|^(true|false|vrai|faux)$/iu.test(text);
  return `"${risky ? "\u200e" : ""}${text.replaceAll('"', '""')}"`;
}

function cellsOf({ names }: Sheet, { dealer, entry, result, totals }: Line): Cell[] {
  const { height, strain } = splitBid(entry.bid);
  const cards = TEAMS.map((team) => {
    const theirs = entry.points?.[otherTeam(team)];
    return entry.points?.[team] ?? (theirs === undefined ? undefined : 162 - theirs);
  });
  const outcome = t(result.contract ? (result.made ? "result.made" : "result.failed") : "result.passed_out");
  return [
    result.deal,
    dealerName(names, dealer),
    result.contract ? sideName(names, teamOf(result.contract.taker)) : undefined,
    height === "capot" || height === "generale" ? t(`call.${height}`) : Number(height) || undefined,
    [strain && t(`strain.${strain}`), doubling(entry)].filter(Boolean).join(", "),
    totals ? outcome : `${outcome} (${t("sheet.not_counted")})`,
    ...cards,
    ...[entry.belotes, entry.announcements, result.scores, totals].flatMap((by) => TEAMS.map((team) => by?.[team])),
  ];
}

export function csvOf(sheet: Sheet): string {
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
  const rows: Cell[][] = [headings, ...sheet.lines.map((line) => cellsOf(sheet, line))];
  const written = (cell: Cell) => (typeof cell === "number" ? cell : cell ? asText(cell) : "");
  return `\ufeff${rows.map((row) => `${row.map(written).join(";")}\r\n`).join("")}`;
}
