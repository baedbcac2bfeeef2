// Opening a table and going to it. Each step is safe to repeat, so a reloaded page simply starts again from the first.

import { drawnInPlace, goTo, routeHere } from "./addresses";
import { insist, randomHex } from "./api";
import { sitDown } from "./claims";
import { isRecent, sayDelayed } from "./errands";
import { type MyTable, remember } from "./myTables";
import { settings } from "./settings";
import { Kept, Store } from "./store";
import type { Seat, Sent, View } from "./types";

interface Opening {
  path: string;
  body: object;
  /** The seat to take at once, if any. */
  seat: Seat | null;
  /** What to store with the table's tokens. */
  notes?: Partial<MyTable>;
}

interface Begun extends Opening {
  key: string;
  at: number;
  /** The page that asked. No other takes it up, since it ends by leaving the page. */
  page: string;
}

const written = new Kept<{ begun: Begun | null }>("opening", { begun: null });
let latest: Begun | null = null;
/** Whether this page is opening a table, even one that was asked for before a reload. */
export const openingTable = new Store(false);

export function openTable(opening: Opening): Promise<void> {
  const begun = { ...opening, key: randomHex(), at: Date.now(), page: routeHere() };
  written.set({ begun });
  return finish(begun, false);
}

/** Finishes an opening that was cut short by a reload of this page. */
export async function resumeOpening(): Promise<void> {
  const { begun } = written.get();
  if (begun?.page === routeHere() && isRecent(begun.at)) await finish(begun, true);
}

async function finish(begun: Begun, repeated: boolean): Promise<void> {
  const { path, body, key, seat, notes } = begun;
  const drawn = drawnInPlace.get();
  latest = begun;
  openingTable.set(true);
  const manner = { repeated, wanted: () => latest === begun && isRecent(begun.at), onLongDelay: sayDelayed };
  try {
    const { id, token } = await insist<Sent["OpenedTable"]>("POST", path, { body, key, ...manner });
    remember(id, { hostToken: token, ...notes });
    if (seat)
      await sitDown(await insist<View>("GET", `/api/tables/${id}`, { token, ...manner }), seat, settings.get().name);
    // While the engine was loading, the player may have gone to another table instead.
    if (drawnInPlace.get() === drawn) goTo(`/t/${id}`);
  } finally {
    if (latest === begun) openingTable.set(false);
    if (written.get().begun?.key === key) written.set({ begun: null });
  }
}
