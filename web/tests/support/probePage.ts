import { type EngineState, engine, listen, send, startEngine } from "../../src/offline/engine";
import { keptSnapshot } from "../../src/offline/snapshots";

const states: EngineState[] = [];
engine.subscribe(() => states.push(engine.get()));

/** Starts the engine, and gives the states that it went through until it was ready or failed. */
function start(): Promise<EngineState[]> {
  return new Promise((resolve) => {
    engine.subscribe(() => ["ready", "failed"].includes(engine.get().phase) && resolve([...states]));
    startEngine();
  });
}

function run(source: string): Promise<unknown> {
  return new Promise((resolve) => {
    const stop = listen((answer) => {
      stop();
      resolve(answer);
    });
    send(source);
  });
}

Object.assign(globalThis, { probe: { start, run, states, keptSnapshot } });
