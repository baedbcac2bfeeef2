/**
 * Keeps Python's memory as it is once everything is imported, so that a later start need only copy it back.
 * It only saves time, so whatever goes wrong here counts as having no snapshot.
 */

type Snapshot = Uint8Array<ArrayBuffer>;

interface Stored {
  madeFor: string;
  /** A browser copies an array several times on its way out of storage, and a blob once. */
  memory: Blob;
  checksum: number;
}

const STORE = "snapshots";

/** Sites on one origin each have a snapshot, and a new build of a site replaces that of the old one. */
const site = () => new URL(import.meta.url).pathname.replace(/^(.*\/)static\/.*/, "$1");

/** Pyodide sets itself up by what the browser can do, so a snapshot is for one version of the browser too. */
const madeFor = (version: string) => `${version} ${navigator.userAgent}`;

export async function keptSnapshot(version: string): Promise<Snapshot | undefined> {
  try {
    const stored = await inStore<Stored | undefined>("readonly", (store) => store.get(site()));
    if (stored?.madeFor !== madeFor(version)) return undefined;
    const snapshot = new Uint8Array(await stored.memory.arrayBuffer());
    return checksum(snapshot) === stored.checksum ? snapshot : undefined;
  } catch {
    return undefined;
  }
}

export async function keepSnapshot(version: string, make: () => Snapshot): Promise<void> {
  try {
    const snapshot = make();
    const stored: Stored = { madeFor: madeFor(version), memory: new Blob([snapshot]), checksum: checksum(snapshot) };
    await inStore("readwrite", (store) => store.put(stored, site()));
  } catch {
    // Storage is full or refused.
  }
}

export async function forgetSnapshot(): Promise<void> {
  await inStore("readwrite", (store) => store.delete(site())).catch(() => {});
}

/** Python would run a damaged snapshot unchecked. This is FNV-1a by words, with a rotation to mix the high bits. */
function checksum(snapshot: Snapshot): number {
  const words = new Int32Array(snapshot.buffer);
  let sum = words.length;
  for (let at = 0; at < words.length; at++)
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (words[at] as number), 16777619);
  return sum;
}

function inStore<T>(mode: IDBTransactionMode, ask: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const opening = indexedDB.open("coinche-engine", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  }).then((database) =>
    new Promise<T>((resolve, reject) => {
      const transaction = database.transaction(STORE, mode);
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    }).finally(() => database.close()),
  );
}
