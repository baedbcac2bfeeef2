/** Whether this browser has all that the engine needs. It downloads nothing. */
export function canRunEngine(): boolean {
  // Lockdown modes remove WebAssembly. A browser with these and with module workers has all that Pyodide is built with.
  if (!("WebAssembly" in globalThis && "Tag" in WebAssembly && "DecompressionStream" in globalThis)) return false;
  let knowsModules = false;
  try {
    new Worker("", {
      get type(): never {
        knowsModules = true;
        throw new Error();
      },
    }).terminate();
  } catch {
    // A browser that knows modules asks for the type, and is stopped there before it makes a worker.
  }
  return knowsModules;
}
