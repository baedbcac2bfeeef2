/** Why the engine is not running. Trying again may cure all but an old browser. */
export type Failure = "old_browser" | "network" | "crashed";

export type EngineState =
  | { phase: "idle" }
  /** In bytes. The total is 0 until the list of files has come. */
  | { phase: "loading"; loaded: number; total: number }
  | { phase: "starting" }
  | { phase: "ready" }
  | { phase: "failed"; cause: Failure };

export type ToWorker = { start: { folder: string; again: boolean } } | { message: unknown };
export type FromWorker = { state: EngineState } | { message: unknown };
