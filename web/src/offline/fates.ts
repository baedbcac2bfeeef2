// What has become of the matches that ended in this browser, on a site that has a server.
import { myTables } from "../shared/myTables";
import { Kept } from "../shared/store";
import type { Params } from "../shared/types";
import { isLocal } from "./ids";

/** The server's table that holds the match, or why there is none. */
export type Fate = { table: string } | { reason: string; params: Params };

interface Fates {
  /** The player whose history the matches join. */
  player: string | null;
  /** By the table's id, and then the match's number. */
  matches: Record<string, Record<number, Fate>>;
  /** The tables that an earlier player left here. */
  apart: string[];
}

export const fates = new Kept<Fates>("joined", { player: null, matches: {}, apart: [] });

export function fateOf(table: string, match: number): Fate | undefined {
  return fates.get().matches[table]?.[match];
}

export function noteFate(table: string, match: number, fate: Fate): void {
  const { matches } = fates.get();
  fates.update({ matches: { ...matches, [table]: { ...matches[table], [match]: fate } } });
}

/** The server's tables that hold this local table's matches. */
export function twinsOf(table: string): string[] {
  return Object.values(fates.get().matches[table] ?? {}).flatMap((fate) => ("table" in fate ? fate.table : []));
}

/** What a player leaves here when they are erased or signed out must not join the next one's history. */
export function notePlayer(player: string | null): void {
  const { player: earlier, apart } = fates.get();
  if (player !== earlier)
    fates.update({ player, apart: earlier ? Object.keys(myTables.get()).filter(isLocal) : apart });
}
