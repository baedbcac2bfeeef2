import type { ByTeam, Params, Result, Rules, Seat, Team } from "../shared/types";

export type Names = Partial<Record<Seat | Team, string>>;

/** A deal as its players counted it. Without takers, it was passed out. */
export interface Entry {
  takers?: Team | null;
  bid?: string;
  points?: Partial<ByTeam>;
  coinched?: boolean;
  surcoinched?: boolean;
  swept?: Team | false | null;
  alone?: boolean | null;
  belotes?: Partial<ByTeam>;
  announcements?: Partial<ByTeam>;
}

export interface Line {
  id: string;
  dealer: Seat;
  entry: Entry;
  result: Result;
  /** The running totals. They are null on lines that come after the match was won. */
  totals: ByTeam | null;
}

export interface Heading {
  names: Names;
  first_dealer: Seat;
}

export interface Sheet extends Heading {
  version: number;
  opened: number;
  rules: Rules;
  dealer: Seat;
  lines: Line[];
  totals: ByTeam;
  needs: ByTeam;
  winner: Team | null;
}

/**
 * Where a change belongs, as the sheet stood when its writer began it. `seen` is the sheet's version then, and `ahead`
 * is how many of this writer's new lines were still unsent. `line` is the id of the line to correct or remove. `insist`
 * overrides a clash that the writer has been told of.
 */
export interface Place {
  seen: number;
  ahead?: number;
  line?: string;
  insist?: boolean;
}

export interface Change extends Place {
  key: string;
  /** Null removes the line. */
  entry: Entry | null;
  /** Why the server refused it. A refused change is not sent again until its writer decides what to do. */
  refused?: { reason: string; params: Params };
}
