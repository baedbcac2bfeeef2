/** The worker: it fetches the engine, starts Python and has it answer the page. */

import { startAnswering } from "./answering";
import { Download, type EngineFiles, type Manifest } from "./engineFiles";
import type { Failure, FromWorker, ToWorker } from "./engineMessages";
import { type Pyodide, prepare, startPython, wake } from "./python";
import { forgetSnapshot, keepSnapshot, keptSnapshot } from "./snapshots";

const tell = (message: FromWorker) => postMessage(message);
let receive: (message: unknown) => void;

async function fail(cause: Failure, error: unknown): Promise<void> {
  console.warn("The engine has stopped:", error);
  // The snapshot may be to blame, so the next try does without it.
  if (cause === "crashed") await forgetSnapshot();
  tell({ state: { phase: "failed", cause } });
}

/** The snapshot is stored before the engine is ready, since a page may then leave at once for another. */
async function afresh(manifest: Manifest, files: EngineFiles): Promise<Pyodide> {
  const python = await startPython(manifest, files);
  prepare(python, manifest.modules, (done) => tell({ state: { phase: "starting", done } }));
  await keepSnapshot(manifest.version, () => python.makeMemorySnapshot(), files.unpacked);
  return python;
}

/** Pyodide would hold on to these megabytes for good, so they are moved to a copy that nothing holds. */
function release(bytes: ArrayBuffer): void {
  structuredClone(bytes, { transfer: [bytes] });
}

async function start(folder: string, again: boolean): Promise<void> {
  let cause: Failure = "network";
  try {
    const download = new Download(folder, again);
    const manifest = await download.manifest();
    const snapshot = await keptSnapshot(manifest.version);
    const [files, memory] = await Promise.all([
      download.files(manifest, (loaded, total) => tell({ state: { phase: "loading", loaded, total } }), snapshot),
      snapshot?.memory(),
    ]);
    cause = "crashed";
    tell({ state: { phase: "starting" } });
    const restored = memory && (await startPython(manifest, files, memory).catch(() => undefined));
    if (memory) release(memory.used.buffer);
    const python = restored ?? (await afresh(manifest, files));
    release(files.unpacked.python);
    python._api.on_fatal = (error) => fail("crashed", error);
    wake(python);
    receive = await startAnswering(python, (message) => tell({ message }));
    tell({ state: { phase: "ready" } });
  } catch (error) {
    fail(error instanceof WebAssembly.CompileError ? "old_browser" : cause, error);
  }
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("start" in data) start(data.start.folder, data.start.again);
  else receive(data.message);
};
