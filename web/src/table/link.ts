import type { Store } from "../shared/store";
import type { ScoreboardLine, View } from "../shared/types";

/** While `polling`, the table answers requests, but nothing is pushed. */
export type Status = "connecting" | "live" | "polling" | "lost" | "missing" | "closed";

export interface ActionRequest {
  action: string;
  version: number;
  key: string;
  entropy?: string;
}

export interface Listener {
  /** A view that ends a deal may come with that deal's line of the scoreboard. */
  view: (view: View, line?: ScoreboardLine) => void;
  tokenEnded: () => void;
}

/** What brings a page each version of a table, wherever that table is kept. */
export interface Link {
  readonly status: Store<Status>;
  /** Begins to follow the table under this token, in place of any earlier one. */
  open(token: string | null): void;
  /** Sends an action once, if the link can carry one just now. It answers and fails as a request does. */
  act?(action: ActionRequest): Promise<View> | undefined;
}
