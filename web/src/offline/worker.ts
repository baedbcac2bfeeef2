/** The worker: it fetches the engine, starts Python and hands it to the host. */
import { Download } from "./engineFiles";
import type { Failure, FromWorker, ToWorker } from "./engineMessages";
import { host } from "./hosting";
import { startPython, wake } from "./python";

const tell = (message: FromWorker) => postMessage(message);
let receive: (message: unknown) => void;

function fail(cause: Failure, error: unknown): void {
  console.warn("The engine has stopped:", error);
  tell({ state: { phase: "failed", cause } });
}

async function start(folder: string, again: boolean): Promise<void> {
  let cause: Failure = "network";
  try {
    const download = new Download(folder, again);
    const manifest = await download.manifest();
    const files = await download.files(manifest, (loaded, total) => tell({ state: { phase: "loading", loaded, total } }));
    cause = "crashed";
    tell({ state: { phase: "starting" } });
    const python = await startPython(manifest, files);
    python._api.on_fatal = (error) => fail("crashed", error);
    wake(python);
    receive = await host(python, (message) => tell({ message }));
    tell({ state: { phase: "ready" } });
  } catch (error) {
    fail(cause, error);
  }
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("start" in data) start(data.start.folder, data.start.again);
  else receive(data.message);
};
