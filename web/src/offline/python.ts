/** Starts Pyodide from the engine's files. The types are the little of Pyodide's that we use. */
import type { EngineFiles, Manifest } from "./engineFiles";
import type { Memory } from "./snapshots";

export interface Python {
  pyimport<Module>(name: string): Module;
  runPython(code: string): unknown;
}

export interface Pyodide extends Python {
  makeMemorySnapshot(): Uint8Array<ArrayBuffer>;
  _api: { on_fatal?: (error: unknown) => void };
}

interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array, options: { canOwn: boolean }): void;
  preloadFile(path: string, name: null, data: Uint8Array, canRead: boolean, canWrite: boolean): Promise<void>;
}

interface Runtime {
  growMemory(bytes: number): void;
}

const GAME = "/lib/game.zip";

/** Starts from a snapshot of the memory if one is given. Otherwise it is yet to be prepared. */
export function startPython(manifest: Manifest, files: EngineFiles, memory?: Memory): Promise<Pyodide> {
  const { loadPyodide } = files.scripts.loader as { loadPyodide(options: object): Promise<Pyodide> };
  return withFiles(files, (indexURL) =>
    loadPyodide({
      indexURL,
      lockFileContents: manifest.lock,
      async createPyodideModule(settings: object) {
        const runtime = await (files.scripts.runtime as { default(settings: object): Promise<Runtime> }).default(
          settings,
        );
        // Pyodide copies a snapshot into a memory of the starting size, which ours has outgrown.
        if (memory) runtime.growMemory(memory.size);
        return runtime;
      },
      env: { PYTHONPATH: GAME, PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "__all__" },
      async fsInit(disk: FileSystem) {
        disk.mkdirTree("/lib");
        disk.writeFile(GAME, new Uint8Array(files.unpacked.game), { canOwn: true });
        // A snapshot holds pointers into pydantic's compiled part. Linked before Python starts, it is always in one place.
        await disk.preloadFile(manifest.extensionPath, null, new Uint8Array(files.unpacked.extension), true, false);
      },
      ...(memory ? { _loadSnapshot: memory.used } : { _makeSnapshot: true }),
    }),
  );
}

/** Imports everything, which takes seconds. It passes only text, since a snapshot can hold no object of JavaScript's. */
export function prepare(python: Python, modules: string[], report: (done: number) => void): void {
  python.runPython("from coinche.offline import boot");
  modules.forEach((name, place) => {
    report(place / modules.length);
    python.runPython(`boot.load("${name}")`);
  });
  python.runPython("boot.settle()");
}

export function wake(python: Python): void {
  python.runPython("boot.wake()");
}

/**
 * Pyodide fetches two files by itself, and has no option to be handed them, so `fetch` answers for them meanwhile.
 * It also waits for ever if its WebAssembly cannot be started, so that failure is caught here.
 */
function withFiles<T>(files: EngineFiles, load: (folder: string) => Promise<T>): Promise<T> {
  const [realFetch, realInstantiate] = [fetch, WebAssembly.instantiateStreaming];
  const folder = new URL("unpacked/", location.href).href;
  return new Promise<T>((resolve, reject) => {
    globalThis.fetch = async () => ({ ok: true, arrayBuffer: async () => files.unpacked.library }) as Response;
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = files.python.then(async (module) => ({
        module,
        instance: await WebAssembly.instantiate(module, imports),
      }));
      instance.catch(reject);
      return instance;
    };
    load(folder).then(resolve, reject);
  }).finally(() => {
    globalThis.fetch = realFetch;
    WebAssembly.instantiateStreaming = realInstantiate;
  });
}
