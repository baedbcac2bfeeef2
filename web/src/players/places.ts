// The tables and sheets of the home page: the player's, and any others that this browser has been to.
import { useEffect } from "preact/hooks";
import { fates, twinsOf } from "../offline/fates";
import { isLocal } from "../offline/ids";
import { playsLocally } from "../offline/mode";
import { useOnItsOwn } from "../offline/reach";
import { request } from "../shared/api";
import { runErrand } from "../shared/errands";
import { myTables, tokenFor } from "../shared/myTables";
import { Store, useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { copyOf } from "../sheet/copies";
import { mySheets } from "../sheet/mySheets";
import { offers, takeIn } from "./holdings";
import { loadMe, me } from "./me";

type Places = Sent["Places"] & { askedAt: number };
type Kind = "tables" | "sheets";

const places = new Store<Places | null>(null);
let loading = false;

async function fetchPlaces(): Promise<void> {
  const askedAt = Date.now();
  await takeIn();
  if (!me.get()) return places.set(null);
  places.set({ ...(await request<Sent["Places"]>("GET", "/page/me/places")), askedAt });
}

/** Several parts of a page ask at once, and share one request. If it fails, they show what the browser holds. */
async function loadPlaces(): Promise<void> {
  if (loading) return;
  const player = me.get()?.id;
  loading = true;
  await fetchPlaces().catch(() => {});
  loading = false;
  // The browser may have become another player's meanwhile.
  if (me.get()?.id !== player) await loadPlaces();
}

/** What the server has for the player, or null until it has answered and if there is no player. */
export function usePlaces(): Places | null {
  const player = useValue(me);
  // The profile is read again whenever the page comes back into view, and the places follow it.
  useEffect(() => {
    loadPlaces();
  }, [player]);
  return useValue(places);
}

/** Each id with when it was last visited, the latest first. */
export function useListed(kind: Kind): [string, number][] {
  const [known, alone] = [usePlaces(), useOnItsOwn()];
  useValue(fates);
  const held = useValue<Record<string, { visited: number }>>(kind === "tables" ? myTables : mySheets);
  const listed = new Map(Object.entries(known?.[kind] ?? {}).map(([id, at]) => [id, 1000 * at]));
  for (const [id, { visited }] of Object.entries(held)) {
    if (listed.has(id) || !isGone(kind, id, visited, known)) listed.set(id, Math.max(visited, listed.get(id) ?? 0));
  }
  // A match that has joined the history is listed once: as the table that it was played at, while that can be opened.
  for (const id of [...listed.keys()].filter(isLocal)) {
    for (const hidden of playsLocally() ? twinsOf(id) : [id]) listed.delete(hidden);
  }
  const opens = (id: string) => !alone || isLocal(id) || (kind === "sheets" && copyOf(id));
  return [...listed].filter(([id]) => opens(id)).sort(([, a], [, b]) => b - a);
}

/** Whether another device took it off the player's list, or signed this one out. */
function isGone(kind: Kind, id: string, visited: number, known: Places | null): boolean {
  const offer = offers.get()[id];
  if (!offer?.taken) return false;
  if (offer.player !== me.get()?.id) return kind === "tables" && !tokenFor(id);
  return known !== null && visited < known.askedAt;
}

/** Takes it off the list on all the player's devices. */
export async function unlist(kind: Kind, id: string): Promise<void> {
  if (!me.get()) return;
  const known = places.get();
  if (known) {
    const { [id]: _, ...others } = known[kind];
    places.set({ ...known, [kind]: others, unfinished: known.unfinished.filter((table) => table.id !== id) });
  }
  await runErrand(`/page/me/${kind === "tables" ? "seats" : "sheets"}/${id}/forget`, null);
}

/** From now on, the player takes in what this browser gets, and the page hears of changes made on other devices. */
export function keepInStep(): void {
  takeIn();
  mySheets.subscribe(takeIn);
  document.addEventListener("visibilitychange", () => document.hidden || loadMe().catch(() => {}));
}
