// Opening a table and going to it. Each step is safe to repeat, so a reloaded page simply starts again from the first.

import { goTo, routeHere } from "./addresses";
import { insist, randomHex } from "./api";
import { sitDown } from "./claims";
import { isRecent, sayDelayed } from "./errands";
import { type MyTable, remember } from "./myTables";
import { settings } from "./settings";
import { Kept } from "./store";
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
  latest = begun;
  const manner = { repeated, wanted: () => latest === begun && isRecent(begun.at), onLongDelay: sayDelayed };
  try {
    const { id, token } = await insist<Sent["OpenedTable"]>("POST", path, { body, key, ...manner });
    remember(id, { hostToken: token, ...notes });
    if (seat)
      await sitDown(await insist<View>("GET", `/api/tables/${id}`, { token, ...manner }), seat, settings.get().name);
    goTo(`/t/${id}`);
  } finally {
    if (written.get().begun?.key === key) written.set({ begun: null });
  }
}
