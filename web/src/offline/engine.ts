/** The page's side of the engine, which is our Python running in a worker. */
import { Store } from "../shared/store";
import type { EngineState, Failure, FromWorker, ToWorker } from "./engineMessages";

export type { EngineState, Failure };

export const engine = new Store<EngineState>({ phase: "idle" });

const listeners = new Set<(message: unknown) => void>();
let worker: Worker | null = null;
let waiting: unknown[] = [];

/** Starts the engine, unless it is running or on its way. After a failure, this tries again. */
export function startEngine(): void {
  if (worker) return;
  if (!canRunEngine()) {
    fail("old_browser");
    return;
  }
  const again = engine.get().phase === "failed";
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if ("state" in data) enter(data.state);
    else for (const listener of [...listeners]) listener(data.message);
  };
  // A script that could not be fetched gives a bare event, and one that threw gives an ErrorEvent.
  worker.onerror = (event) => fail(event instanceof ErrorEvent ? "crashed" : "network");
  post({ start: { folder: new URL("engine/", import.meta.url).href, again } });
  engine.set({ phase: "loading", loaded: 0, total: 0 });
}

/** Sends the host a message once the engine is ready. If the engine fails first, the message is dropped. */
export function send(message: unknown): void {
  if (engine.get().phase === "ready") post({ message });
  else waiting.push(message);
  startEngine();
}

/** Hears the host's messages, until the function that is returned is called. */
export function listen(listener: (message: unknown) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Whether this browser has all that the engine needs. It downloads nothing. */
export function canRunEngine(): boolean {
  // Lockdown modes remove WebAssembly. Whatever has these two and module workers also has what Pyodide is built with.
  if (!("WebAssembly" in globalThis && "Tag" in WebAssembly && "DecompressionStream" in globalThis)) return false;
  let knowsModules = false;
  const options = {
    get type(): never {
      knowsModules = true;
      throw new Error("Asking was enough, so no worker is made");
    },
  };
  try {
    new Worker(new URL("worker.js", import.meta.url), options).terminate();
  } catch {
    // See above.
  }
  return knowsModules;
}

function post(message: ToWorker): void {
  worker?.postMessage(message);
}

function enter(state: EngineState): void {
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
