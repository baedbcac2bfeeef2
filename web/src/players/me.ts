// The player whom this browser is. The proof is a cookie that scripts cannot read.

import { fates, notePlayer } from "../offline/fates";
import { insist, randomHex, request } from "../shared/api";
import { settings } from "../shared/settings";
import { Kept, Store } from "../shared/store";
import type { Sent } from "../shared/types";

export const me = new Store<Sent["Profile"] | null>(null);

/** Kept until there is a player, so that a reload or a second tab makes no second one. */
const asked = new Kept<{ key: string | null }>("new-player", { key: null });
const lastHeard = new Kept<{ name: string | null }>("player", { name: null });

/** What the server makes this browser's player from, if it has none. */
export function playerKey(): string {
  const key = asked.get().key ?? randomHex();
  asked.set({ key });
  return key;
}

export function knowMe(profile: Sent["Profile"] | null): void {
  if (profile) asked.set({ key: null });
  // Only a name that has changed on the server is copied, so that one being typed in a lobby stays.
  if (profile?.name && profile.name !== lastHeard.get().name) settings.update({ name: profile.name });
  lastHeard.set({ name: profile?.name ?? null });
  notePlayer(profile?.id ?? null);
  me.set(profile);
}

/** If this tab or another has heard something new meanwhile, the answer may be older, so it asks again. */
async function learn(ask: () => Promise<Sent["Profile"] | null>): Promise<void> {
  const known = () => JSON.stringify([me.get(), lastHeard.get(), fates.get().player]);
  const before = known();
  const profile = await ask();
  if (known() === before) knowMe(profile);
  else await learn(ask);
}

export function loadMe(): Promise<void> {
  return learn(() => request("GET", "/page/me"));
}

let firstTry: Promise<void> | undefined;

/** Waits for one try, and then goes on asking. The rules and a sheet's queue must open while the database is down. */
export function startLoadingMe(): Promise<void> {
  firstTry ??= new Promise((resolve) => {
    const asking = learn(() => insist("GET", "/page/me", { wanted: () => !me.get(), onDelay: resolve }));
    asking.then(resolve, () => resolve());
  });
  return firstTry;
}

export async function becomePlayer(): Promise<void> {
  if (me.get()) return;
  const body = { name: settings.get().name, key: playerKey() };
  const profile = await request<Sent["Profile"]>("POST", "/page/me", { body, retry: true });
  if (!me.get()) knowMe(profile);
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Each change waits for the one before it, or a late answer could undo a newer choice. */
export function changeProfile(body: Sent["ProfileChanges"]): Promise<void> {
  const change = lastChange.then(becomePlayer).then(async () => {
    knowMe(await request("POST", "/page/me/profile", { body, retry: true }));
  });
  lastChange = change.catch(() => {});
  return change;
}
