import type { Store } from "../shared/store";
import type { View } from "../shared/types";

export type Status = "connecting" | "live" | "lost" | "missing" | "closed";

export interface Listener {
  view: (view: View) => void;
  tokenEnded: () => void;
}

/** What brings a page each version of a table, wherever that table is kept. */
export interface Link {
  readonly status: Store<Status>;
  /** Begins to follow the table under this token, in place of any earlier one. */
  open(token: string | null): void;
}
