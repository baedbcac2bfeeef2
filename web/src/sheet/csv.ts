// The sheet as CSV.
import { t } from "../i18n";
import { doubling, heightName } from "../i18n/words";
import { type Cell, csvText } from "../shared/csv";
import type { Team } from "../shared/types";
import { clashes } from "./changes";
import { ALL_POINTS } from "./draft";
import { hasTrueTotals, isSurplus, type Row, rowsOf } from "./rows";
import type { Change, Entry, Sheet } from "./types";
import { dealerName, otherTeam, outcomeOf, sideName, splitBid, TEAMS } from "./words";

/** A line of the file. One that clashes with another writer's has an entry, but no place on the sheet. */
type Listed = Partial<Row> & { entry: Entry; outcome: string };
type Column = [heading: string, cell: (line: Listed) => Cell];

function contractCell({ bid, penalty }: Entry): Cell {
  const { height } = splitBid(bid);
  return penalty ? t("sheet.penalty") : Number(height) || (height && heightName(height));
}

function termsCell(entry: Entry): Cell {
  const { strain } = splitBid(entry.bid);
  return [strain && t(`strain.${strain}`), doubling(entry)].filter(Boolean).join(", ");
}

function cardPoints({ points }: Entry, team: Team): Cell {
  const theirs = points?.[otherTeam(team)];
  return points?.[team] ?? (theirs === undefined ? undefined : ALL_POINTS - theirs);
}

/** Held points have columns only in Belote, and penalties only if there is one. */
function columnsOf({ names, rules }: Sheet, lines: Listed[]): Column[] {
  const side = (team?: Team | null) => (team ? sideName(names, team) : undefined);
  const paired = (heading: string, cell: (line: Listed, team: Team) => Cell) =>
    TEAMS.map((team): Column => [`${heading} ${side(team)}`, (line) => cell(line, team)]);
  const held: Column[] = [
    [t("sheet.held.column"), ({ result }) => result?.held || undefined],
    ...paired(t("sheet.held.released"), ({ released }, team) => released?.[team] || undefined),
  ];
  const penalties: Column[] = [
    [t("sheet.penalty.at_fault"), ({ entry }) => side(entry.penalty?.at_fault)],
    [t("sheet.penalty"), ({ entry }) => entry.penalty?.points],
    [t("sheet.penalty.reason"), ({ entry }) => entry.penalty?.reason],
  ];
  return [
    [t("heading.deal"), ({ deal, numbered }) => (numbered ? deal : undefined)],
    [t("seat.dealer"), ({ dealer }) => dealer && dealerName(names, dealer)],
    [t("sheet.takers"), ({ entry }) => side(entry.takers)],
    [t("heading.contract"), ({ entry }) => contractCell(entry)],
    [t("sheet.terms"), ({ entry }) => termsCell(entry)],
    [t("sheet.outcome"), ({ outcome }) => outcome],
    ...paired(t("sheet.cards"), ({ entry }, team) => cardPoints(entry, team)),
    ...paired(t("line.belote"), ({ entry }, team) => entry.belotes?.[team]),
    ...paired(t("line.announcements"), ({ entry }, team) => entry.announcements?.[team]),
    ...paired(t("sheet.marked"), ({ scores }, team) => scores?.[team]),
    ...(rules.game === "belote" ? held : []),
    ...paired(t("sheet.total"), ({ totals }, team) => totals?.[team]),
    ...(lines.some(({ entry }) => entry.penalty) ? penalties : []),
  ];
}

/** Changes that the server does not have are there too, marked as such and without a score. */
export function csvOf(sheet: Sheet, unsent: Change[]): string {
  const rows = rowsOf(sheet, unsent);
  const lines: Listed[] = [
    ...rows.map((row, at) => ({
      ...row,
      ...(!hasTrueTotals(rows, at) && { released: null, totals: null }),
      outcome: isSurplus(row) ? `${outcomeOf(row)} (${t("sheet.not_counted")})` : outcomeOf(row),
    })),
    ...unsent.filter(clashes).flatMap(({ entry }) => (entry ? { entry, outcome: t("sheet.row.refused") } : [])),
  ];
  const columns = columnsOf(sheet, lines);
  return csvText([columns.map(([heading]) => heading), ...lines.map((line) => columns.map(([, cell]) => cell(line)))]);
}
