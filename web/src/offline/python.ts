/** Starts Pyodide from the engine's files. The types are the little of Pyodide's that we use. */
import type { EngineFiles, Manifest } from "./engineFiles";

export interface Python {
  pyimport<Module>(name: string): Module;
  runPython(code: string): unknown;
  toPy(value: unknown): unknown;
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

interface Boot {
  prepare(modules: string[]): void;
  wake(): void;
}

const GAME = "/lib/game.zip";

/** Starts from a snapshot of the memory if one is given. Otherwise it imports everything, which takes seconds. */
export async function startPython(manifest: Manifest, files: EngineFiles, snapshot?: Uint8Array): Promise<Pyodide> {
  const { loadPyodide } = files.loader as { loadPyodide(options: object): Promise<Pyodide> };
  const python = await withFiles(files, (indexURL) =>
    loadPyodide({
      indexURL,
      lockFileContents: manifest.lock,
      createPyodideModule: (files.runtime as { default: unknown }).default,
      env: { PYTHONPATH: GAME, PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "__all__" },
      async fsInit(disk: FileSystem) {
        disk.mkdirTree("/lib");
        disk.writeFile(GAME, new Uint8Array(files.game), { canOwn: true });
        // A snapshot holds pointers into pydantic's compiled part. Linked before Python starts, it is always in one place.
        await disk.preloadFile(manifest.extensionPath, null, new Uint8Array(files.extension), true, false);
      },
      ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
    }),
  );
  if (!snapshot) python.runPython(`import coinche.offline.boot as boot; boot.prepare(${JSON.stringify(manifest.modules)})`);
  return python;
}

export function wake(python: Python): void {
  python.pyimport<Boot>("coinche.offline.boot").wake();
}

/** Pyodide fetches two files by itself, and has no option to be handed them. So `fetch` answers for them meanwhile. */
async function withFiles<T>(files: EngineFiles, load: (folder: string) => Promise<T>): Promise<T> {
  const real = fetch;
  const folder = new URL("unpacked/", location.href).href;
  globalThis.fetch = async (address, options) => {
    if (`${address}` === `${folder}python_stdlib.zip`) return new Response(files.library);
    if (`${address}` !== `${folder}pyodide.asm.wasm`) return real(address, options);
    return new Response(files.python, { headers: { "content-type": "application/wasm" } });
  };
  try {
    return await load(folder);
  } finally {
    globalThis.fetch = real;
  }
}
