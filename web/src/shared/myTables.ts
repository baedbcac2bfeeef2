import { witnessOf } from "../fairness/witness";
import { Kept } from "./store";
import type { Seat } from "./types";

/** A request for a seat, stored before it is sent. If its answer is lost, sending it again fetches the same token. */
export interface Claim {
  seat: Seat;
  path: string;
  body: { key: string; [field: string]: unknown };
}

export interface MyTable {
  token?: string;
  hostToken?: string;
  claim?: Claim;
  /** The seat that was left with `token`, and the ticket that takes it back from the bot. */
  left?: { seat: Seat; token: string; ticket: string };
  /** The key of an unanswered join, as an earlier release stored it. */
  joinKey?: string;
  /** At a table that replays a deal, the address of the review to go back to. */
  review?: string;
  /** At a table opened from a shared deal, the id of its link. */
  share?: string;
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
