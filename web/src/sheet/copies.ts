// What a browser that may lose the network keeps of the server's sheets, so that they open without it.
import { Durable } from "../offline/durable";
import { isLocal } from "../offline/ids";
import { playsLocally } from "../offline/mode";
import { Kept } from "../shared/store";
import type { Ruling, Sheet } from "./types";

const MOST_COPIES = 10;

/** The sheets as the server last gave them, the latest last. */
const copies = new Kept<{ latest: [string, Sheet][] }>("sheet-copies", { latest: [] });

/** The sheets that were begun with no network: the request that will open each, and how it looks while empty. */
export const unopened = new Durable<Record<string, { asked: Ruling & { key: string }; blank: Sheet }>>("unopened", {});

export function copyOf(id: string): Sheet | null {
  return copies.get().latest.find(([other]) => other === id)?.[1] ?? unopened.get()[id]?.blank ?? null;
}

export function keepCopy(id: string, sheet: Sheet): void {
  if (playsLocally() && !isLocal(id))
    copies.set({ latest: [...othersThan(id), [id, sheet] as [string, Sheet]].slice(-MOST_COPIES) });
}

export function dropCopy(id: string): void {
  if (copyOf(id)) copies.set({ latest: othersThan(id) });
  if (unopened.get()[id]) noteOpened(id);
}

export function noteOpened(id: string): void {
  const { [id]: _, ...others } = unopened.get();
  unopened.set(others);
}

function othersThan(id: string): [string, Sheet][] {
  return copies.get().latest.filter(([other]) => other !== id);
}
