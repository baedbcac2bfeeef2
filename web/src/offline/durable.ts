// A browser writes localStorage to disk some seconds late, and loses those seconds if it is killed. For a player who
// keeps score with no network, what waits to be sent is therefore copied to IndexedDB, which is written at once.
import { Kept } from "../shared/store";
import { choice } from "./mode";
import { Shelf } from "./shelf";

interface Copy {
  name: string;
  /** It rises with each change, and so shows whether localStorage has fallen behind. */
  stamp: number;
  value: object;
}

const shelf = new Shelf("coinche-unsent", "copies");
const stamps = new Kept<Record<string, number>>("stamps", {});

export class Durable<T extends object> extends Kept<T> {
  constructor(
    private name: string,
    defaults: T,
  ) {
    super(name, defaults);
  }

  override set(value: T): void {
    if (choice.get().optedIn) {
      const stamp = Math.max(Date.now(), (stamps.get()[this.name] ?? 0) + 1);
      stamps.update({ [this.name]: stamp });
      keep({ name: this.name, stamp, value });
    }
    super.set(value);
  }
}

function keep(copy: Copy): void {
  // If storage is full or refused, localStorage may still have it.
  shelf.ask("readwrite", (store) => store.put(copy, copy.name)).catch(() => {});
}

/** Puts back what a killed browser lost. Call it before any `Durable` is read. */
export async function restoreDurable(): Promise<void> {
  if (!choice.get().optedIn) return;
  const copies = await shelf.ask<Copy[]>("readonly", (store) => store.getAll()).catch(() => []);
  for (const { name, stamp, value } of copies) {
    if (stamp <= (stamps.get()[name] ?? 0)) continue;
    new Kept(name, {}).set(value);
    stamps.update({ [name]: stamp });
  }
  // A page that is left just after a change has no time to copy it.
  const copied = new Map(copies.map(({ name, stamp }) => [name, stamp]));
  for (const [name, stamp] of Object.entries(stamps.get())) {
    if (stamp !== copied.get(name)) keep({ name, stamp, value: new Kept(name, {}).get() });
  }
}

export function eraseDurable(): Promise<void> {
  return shelf.erase();
}
