/** Why the engine is not running. Trying again may cure all but an old browser. `keeping` says why it is not kept. */
export type Failure = "old_browser" | "network" | "not_kept" | "crashed";

export type EngineState =
  | { phase: "idle" }
  /** Their ratio is the share of the bytes that has come. The total is never 0. */
  | { phase: "loading"; loaded: number; total: number }
  /** A version's first start takes seconds, and `done` then goes from 0 to 1 as its modules are imported. */
  | { phase: "starting"; done?: number }
  | { phase: "ready" }
  | { phase: "failed"; cause: Failure };

export type ToWorker = { start: { folder: string; again: boolean } } | { message: unknown };
export type FromWorker = { state: EngineState } | { message: unknown };
