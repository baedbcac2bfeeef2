// The player whom this browser is. The proof is a cookie that scripts cannot read.
import { randomHex, request } from "../shared/api";
import { remember } from "../shared/myTables";
import { settings } from "../shared/settings";
import { Kept, Store } from "../shared/store";
import type { Sent } from "../shared/types";

export const me = new Store<Sent["Profile"] | null>(null);

/** Kept until it is answered, so that a reload or a second tab makes no second player. */
const asked = new Kept<{ key: string | null }>("new-player", { key: null });

export async function loadMe(): Promise<void> {
  me.set(await request("GET", "/page/me"));
}

export async function becomePlayer(): Promise<void> {
  if (me.get()) return;
  const key = asked.get().key ?? randomHex();
  asked.set({ key });
  const body = { name: settings.get().name.trim() || undefined, key };
  me.set(await request("POST", "/page/me", { body, retry: true }));
  asked.set({ key: null });
}

/** Goes to a table at which the server has a seat for this player. */
export async function goToMySeat(id: string): Promise<void> {
  const { token } = await request<Sent["Seating"]>("POST", `/page/me/seats/${id}`, { retry: true });
  remember(id, { token: token ?? undefined });
  location.assign(`/t/${id}`);
}
