/**
 * Keeps Python's memory as it is once everything is imported, and the engine's files unpacked, so that a later start
 * need only copy them back. It only saves time, so whatever goes wrong here counts as having no snapshot.
 */
import { Shelf } from "./shelf";

/** `used` leaves out the zeros at the end, which a new memory has already. */
export interface Memory {
  used: Uint8Array<ArrayBuffer>;
  size: number;
}

/** Each part is read by itself, so that the browser can compile one while it reads the next. */
export interface Snapshot {
  memory(): Promise<Memory | undefined>;
  file(name: string): Promise<ArrayBuffer | undefined>;
}

interface Copy {
  /** A browser copies an array several times on its way out of storage, and a blob once. */
  blob: Blob;
  checksum: number;
}

interface Stored {
  madeFor: string;
  memory: Copy;
  size: number;
  files: Record<string, Copy>;
}

const shelf = new Shelf("coinche-engine", "snapshots");

/** Sites on one origin each have a snapshot, and a new build of a site replaces that of the old one. */
const site = () => new URL(import.meta.url).pathname.replace(/^(.*\/)static\/.*/, "$1");

/** Pyodide sets itself up by what the browser can do, so a snapshot is for one version of the browser too. */
const madeFor = (version: string) => `${version} ${navigator.userAgent}`;

export async function keptSnapshot(version: string): Promise<Snapshot | undefined> {
  const stored = await shelf.ask<Stored | undefined>("readonly", (store) => store.get(site())).catch(() => {});
  if (stored?.madeFor !== madeFor(version)) return undefined;
  return {
    memory: () => read(stored.memory).then((used) => used && { used: new Uint8Array(used), size: stored.size }),
    file: (name) => read(stored.files[name]),
  };
}

export async function keepSnapshot(
  version: string,
  copyMemory: () => Uint8Array<ArrayBuffer>,
  files: Record<string, ArrayBuffer>,
): Promise<void> {
  try {
    const words = new Int32Array(copyMemory().buffer);
    let used = words.length;
    while (used && !words[used - 1]) used--;
    const stored: Stored = {
      madeFor: madeFor(version),
      memory: copy(words.buffer, 4 * used),
      size: words.byteLength,
      files: Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, copy(bytes)])),
    };
    await shelf.ask("readwrite", (store) => store.put(stored, site()));
  } catch {
    // Storage is full or refused.
  }
}

export async function forgetSnapshot(): Promise<void> {
  await shelf.ask("readwrite", (store) => store.delete(site())).catch(() => {});
}

function copy(bytes: ArrayBuffer, length = bytes.byteLength): Copy {
  return { blob: new Blob([new Uint8Array(bytes, 0, length)]), checksum: checksum(bytes, length) };
}

async function read(kept: Copy | undefined): Promise<ArrayBuffer | undefined> {
  const bytes = await kept?.blob.arrayBuffer().catch(() => undefined);
  return bytes && checksum(bytes, bytes.byteLength) === kept?.checksum ? bytes : undefined;
}

/** Python would run a damaged copy unchecked. This is FNV-1a by words, with a rotation to mix the high bits. */
function checksum(bytes: ArrayBuffer, length: number): number {
  const words = new Int32Array(bytes, 0, length >> 2);
  let sum = new Uint8Array(bytes, words.byteLength, length & 3).reduce((sum, byte) => sum * 31 + byte, length) | 0;
  for (let at = 0; at < words.length; at++)
    sum = Math.imul(((sum << 5) | (sum >>> 27)) ^ (words[at] as number), 16777619);
  return sum;
}
