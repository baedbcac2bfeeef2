// The sheet as its writer knows it: the server's lines, with this browser's waiting changes in their places.
import { seatAfter } from "../shared/seats";
import { clashes, lineOf } from "./changes";
import type { Change, Heading, Line, Sheet } from "./types";

export interface Row extends Line {
  deal: number;
  /** The change that the server does not have yet. The row then has no result, since only the server scores. */
  waiting?: Change;
}

export function headingWith({ names, first_dealer }: Heading, changed: Partial<Heading> = {}): Heading {
  const named = Object.entries({ ...names, ...changed.names }).filter(([, name]) => name.trim());
  return { names: Object.fromEntries(named), first_dealer: changed.first_dealer ?? first_dealer };
}

export function isRemoved({ waiting }: Pick<Row, "waiting">): boolean {
  return waiting?.entry === null;
}

export function rowsOf(sheet: Sheet, unsent: Change[]): Row[] {
  const rows = new Map<string, Omit<Row, "deal" | "dealer">>(sheet.lines.map((line) => [line.id, line]));
  for (const waiting of unsent.filter((change) => !clashes(change))) {
    const id = lineOf(waiting);
    const entry = waiting.entry ?? rows.get(id)?.entry;
    if (entry && (rows.has(id) || !waiting.line)) {
      rows.set(id, { id, entry, result: null, unscored: null, totals: null, waiting });
    }
  }
  let dealt = 0;
  return [...rows.values()].map((row) => {
    const placed = { ...row, deal: dealt + 1, dealer: seatAfter(sheet.first_dealer, dealt) };
    if (!isRemoved(row)) dealt++;
    return placed;
  });
}

export function nextDealNumber(rows: Row[]): number {
  return rows.filter((row) => !isRemoved(row)).length + 1;
}

/** Whether a row's running totals can be shown. They are out of date from the first waiting change on. */
export function hasTrueTotals(rows: Row[], at: number): boolean {
  return !rows.slice(0, at + 1).some(({ waiting }) => waiting);
}
