import { witnessOf } from "../fairness/witness";
import { randomHex, request } from "./api";
import { Kept } from "./store";
import type { Seat, View } from "./types";

export interface MyTable {
  token?: string;
  hostToken?: string;
  /**
   * The key of a join, stored before it is sent. If the answer is lost, the same key fetches the seat's token again.
   */
  joinKey?: string;
  /** At a table that replays a deal, the address of the review to go back to. */
  review?: string;
  /** At a guided first deal, the steps that have been read. */
  lesson?: string[];
  visited: number;
}

/** The tables that this browser has a seat at, or hosts. */
export const myTables = new Kept<Record<string, MyTable>>("tables", {});

export function remember(id: string, changes: Partial<MyTable>): void {
  myTables.update({ [id]: { ...myTables.get()[id], ...changes, visited: Date.now() } });
}

export function forget(id: string): void {
  const { [id]: _, ...others } = myTables.get();
  myTables.set(others);
  witnessOf(id).forget();
}

export function tokenFor(id: string): string | null {
  const mine = myTables.get()[id];
  return mine?.token ?? mine?.hostToken ?? null;
}

export function dropToken(id: string, token: string): void {
  const mine = myTables.get()[id];
  if (mine?.token === token) remember(id, { token: undefined });
  if (mine?.hostToken === token) remember(id, { hostToken: undefined });
}

/** Takes a seat, and sends this browser's random value for the shuffle of the next deal. */
export async function sitDown(view: View, seat: Seat, name: string): Promise<void> {
  const key = myTables.get()[view.id]?.joinKey ?? randomHex();
  remember(view.id, { joinKey: key });
  const { token } = await request<{ token: string }>("POST", `/api/tables/${view.id}/seats/${seat}`, {
    body: { name: name.trim() || undefined, key, entropy: witnessOf(view.id).valueFor(view) },
    token: myTables.get()[view.id]?.hostToken,
    retry: true,
  });
  witnessOf(view.id).noteReceived(view);
  remember(view.id, { token, joinKey: undefined });
}
