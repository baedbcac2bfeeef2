import type { Params, Sent, Team } from "../shared/types";
import type { Draft } from "./draft";

export type Sheet = Sent["SheetView"] & {
  /** Its scores and totals count the changes that wait to be sent. */
  foreseen?: boolean;
};
export type Names = Sheet["names"];
export type Heading = Pick<Sheet, "names" | "first_dealer" | "clockwise">;
export type Ruling = Pick<Sheet, "rules" | "rules_name">;
export type Line = Sent["SheetLine"];
export type Entry = Sent["Entry"];
export type Penalty = Sent["Penalty"];

export interface Refusal {
  reason: string;
  params: Params;
}

/** A request that stays in the browser until the server has answered it. Its key makes a repeat harmless. */
export interface Queued {
  key: string;
  /** Why the server refused it. It is not sent again until its writer decides what to do. */
  refused?: Refusal;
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

export interface Change extends Place, Queued {
  /** Null removes the line. */
  entry: Entry | null;
  /** It was edited while it waited, so the server may have an earlier form of it under the same key. */
  edited?: boolean;
}

/** All that this browser has yet to tell the server about one sheet. */
export interface Outbox {
  changes: Change[];
  /** It holds only what was changed. An empty name removes one. */
  heading?: Queued & Partial<Heading>;
  rules?: Queued & Ruling;
  rematch?: Queued;
}

/** A form of the sheet, with what it holds. */
export type Work = EntryWork | PenaltyWork | NamesWork | RulesWork;

export interface EntryWork {
  form: "entry";
  deal: number;
  place: Place;
  /** What the form was opened on. */
  entry: Entry;
  draft?: Draft;
}

export interface PenaltyWork {
  form: "penalty";
  deal: number;
  place: Place;
  /** What the form was opened on, which may be a played deal that the penalty is to replace. */
  entry: Entry;
  draft?: Omit<Penalty, "at_fault" | "points"> & { at_fault?: Team; points: string };
}

export interface NamesWork {
  form: "names";
  changed: Partial<Heading>;
}

export interface RulesWork {
  form: "rules";
  ruling: Ruling;
}
