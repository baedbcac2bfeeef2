import type { Params, Sent } from "../shared/types";

export type Sheet = Sent["SheetView"];
export type Names = Sheet["names"];
export type Heading = Pick<Sheet, "names" | "first_dealer">;
export type Line = Sent["SheetLine"];
export type Entry = Sent["Entry"];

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
