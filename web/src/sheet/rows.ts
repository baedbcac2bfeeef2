// The sheet as its writer knows it: the server's lines, with this browser's waiting changes in their places.
import { seatAfter } from "../shared/seats";
import { clashes, lineOf } from "./changes";
import type { Change, Entry, Heading, Line, Place, Sheet, Work } from "./types";

type Turn = Pick<Line, "deal" | "dealer">;

export interface Row extends Line {
  /** Whether it is a deal of the match. If not, `deal` is the number of the deal that follows it. */
  numbered: boolean;
  /** The change that the server does not have yet. The row then has no score, unless that is `foreseen`. */
  waiting?: Change;
  foreseen?: boolean;
}

export function headingWith(heading: Heading, changed: Partial<Heading> = {}): Heading {
  const named = Object.entries({ ...heading.names, ...changed.names }).filter(([, name]) => name.trim());
  return {
    names: Object.fromEntries(named),
    first_dealer: changed.first_dealer ?? heading.first_dealer,
    clockwise: changed.clockwise ?? heading.clockwise,
  };
}

export function isRemoved({ waiting }: Pick<Row, "waiting">): boolean {
  return waiting?.entry === null;
}

function isNumbered({ rules }: Sheet, { takers, penalty }: Entry): boolean {
  return penalty ? penalty.as_deal : Boolean(takers) || !rules.deals;
}

/** This repeats the server's `turns.py`, since a table without a connection must still know whose deal it is. */
function turnAfter(sheet: Sheet, { deal, dealer }: Turn, entry: Entry): Turn {
  const movesOn = entry.penalty ? entry.penalty.as_deal : entry.takers || sheet.rules.redeal !== "same";
  return {
    deal: isNumbered(sheet, entry) ? deal + 1 : deal,
    dealer: movesOn ? seatAfter(dealer, sheet.clockwise ? 3 : 1) : dealer,
  };
}

export function rowsOf(sheet: Sheet, unsent: Change[]): Row[] {
  const rows = new Map<string, Omit<Row, keyof Turn | "numbered">>(sheet.lines.map((line) => [line.id, line]));
  for (const waiting of unsent.filter((change) => !clashes(change))) {
    const id = lineOf(waiting);
    const entry = waiting.entry ?? rows.get(id)?.entry;
    const foreseen = sheet.foreseen && rows.get(id);
    if (foreseen) rows.set(id, { ...foreseen, waiting, foreseen: true });
    else if (entry && (rows.has(id) || !waiting.line)) {
      rows.set(id, { id, entry, result: null, unscored: null, scores: null, released: null, totals: null, waiting });
    }
  }
  const placed: Row[] = [];
  for (const row of rows.values()) {
    placed.push({ ...row, ...nextTurn(sheet, placed), numbered: isNumbered(sheet, row.entry) });
  }
  return placed;
}

/** The number and the dealer of the deal that comes after these rows. */
export function nextTurn(sheet: Sheet, rows: Row[]): Turn {
  const last = rows.at(-1);
  if (!last) return { deal: 1, dealer: sheet.first_dealer };
  return isRemoved(last) ? { deal: last.deal, dealer: last.dealer } : turnAfter(sheet, last, last.entry);
}

/** Whether a row's running totals can be shown. They are out of date from the first waiting change on. */
export function hasTrueTotals(rows: Row[], at: number): boolean {
  return !rows.slice(0, at + 1).some(({ waiting, foreseen }) => waiting && !foreseen);
}

/** Whether the row has a score that the totals leave out, because the match was won before it. */
export function isSurplus({ scores, totals }: Row): boolean {
  return scores !== null && totals === null;
}

/** The form in which an entry is corrected. */
export function workOn(entry: Entry, deal: number, place: Place): Work {
  return { form: entry.penalty ? "penalty" : "entry", deal, entry, place };
}
