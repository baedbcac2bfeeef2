// Getting this device its own tokens for what its player has, when storage holds none.

import { isLocal } from "../offline/ids";
import { randomHex, request } from "../shared/api";
import { type MyTable, myTables } from "../shared/myTables";
import type { Sent } from "../shared/types";
import { mySheets } from "../sheet/mySheets";
import { me } from "./me";

export function maySeekSeat(id: string): boolean {
  const mine = myTables.get()[id];
  return me.get() !== null && !isLocal(id) && !mine?.token && !mine?.claim;
}

/** Stores whatever the player has at the table. That does not count as a visit. */
export async function findSeat(id: string): Promise<Sent["Access"]> {
  const access = await request<Sent["Access"]>("POST", `/page/me/seats/${id}`, { retry: true });
  const { token, host_token, left } = access;
  const mine = myTables.get()[id];
  const found: Partial<MyTable> = {};
  if (token && !mine?.token) found.token = token;
  if (host_token) found.hostToken = host_token;
  // The player's cookie takes the seat back, so any ticket will do.
  if (left && left !== mine?.left?.seat) found.left = { seat: left, token: "", ticket: randomHex() };
  if (Object.keys(found).length) myTables.update({ [id]: { visited: 0, ...mine, ...found } });
  return access;
}

export async function findSheet(id: string): Promise<void> {
  if (!me.get() || isLocal(id) || mySheets.get()[id]?.token) return;
  const token = await request<string | null>("POST", `/page/me/sheets/${id}`, { retry: true });
  if (token) mySheets.update({ [id]: { token, visited: Date.now() } });
}
