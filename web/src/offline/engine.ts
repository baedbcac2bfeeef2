/** The page's side of the engine, which is our Python running in a worker. */
import { Store } from "../shared/store";
import { NotKept } from "./download";
import type { EngineState, Failure, FromWorker, ToWorker } from "./engineMessages";
import { canRunEngine } from "./engineSupport";
import { engineKept, keeping } from "./keeping";
import { engineFolder, files, playsLocally } from "./mode";
import { forgetSnapshot } from "./snapshots";

export type { EngineState, Failure };

export const engine = new Store<EngineState>({ phase: "idle" });

const SCRIPT = `${files}worker.js`;
const listeners = new Set<(message: unknown) => void>();
let worker: Worker | null = null;
let waiting: unknown[] = [];

/** Starts the engine, unless it is running or on its way. After a failure, this tries again. */
export function startEngine(): void {
  const { phase } = engine.get();
  if (phase !== "idle" && phase !== "failed") return;
  if (canRunEngine()) start(phase === "failed");
  else fail("old_browser");
}

/** Sends Python a message once the engine is ready. If the engine fails first, the message is dropped. */
export function send(message: unknown): void {
  if (engine.get().phase === "ready") post({ message });
  else waiting.push(message);
  startEngine();
}

/** Hears Python's messages, until the function that is returned is called. */
export function listen(listener: (message: unknown) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

async function start(again: boolean): Promise<void> {
  const follow = () => {
    const { state, progress } = keeping.get();
    engine.set({ phase: "loading", loaded: state === "fetching" ? progress : 0, total: 1 });
  };
  follow();
  const unfollow = keeping.subscribe(() => keeping.get().state === "fetching" && follow());
  try {
    await engineKept().finally(unfollow);
  } catch (error) {
    return fail(error instanceof NotKept && ["network", "damaged"].includes(error.problem) ? "network" : "not_kept");
  }
  const kept = keeping.get().state === "ready";
  if (kept) engine.set({ phase: "starting" });
  // The browser's cache may hold what made the last try fail.
  if (again)
    await fetch(SCRIPT, { cache: "reload" })
      .then((answer) => answer.blob())
      .catch(() => {});
  worker = new Worker(SCRIPT, { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("message" in data) for (const listener of [...listeners]) listener(data.message);
    // Reading what is kept is no download, and must not send the bar back to its start.
    else if (!(kept && data.state.phase === "loading")) enter(data.state);
  };
  // A script that could not be fetched gives a bare event, and one that threw gives an ErrorEvent.
  worker.onerror = (event) => fail(event instanceof ErrorEvent ? "crashed" : "network");
  post({ start: { folder: engineFolder, again } });
}

function post(message: ToWorker): void {
  worker?.postMessage(message);
}

function enter(state: EngineState): void {
  // The player has opted out while it started, and it has since stored its snapshot.
  if (state.phase === "ready" && !playsLocally()) forgetSnapshot();
  if (state.phase === "ready") for (const message of waiting.splice(0)) post({ message });
  if (state.phase === "failed") {
    if (worker) worker.onmessage = worker.onerror = null;
    worker?.terminate();
    worker = null;
    waiting = [];
  }
  engine.set(state);
}

function fail(cause: Failure): void {
  enter({ phase: "failed", cause });
}
