// Handing the player the seats and sheets that this browser holds, so that they outlive its storage.

import { isLocal } from "../offline/ids";
import { request } from "../shared/api";
import { forget, myTables } from "../shared/myTables";
import { Kept } from "../shared/store";
import { unopened } from "../sheet/copies";
import { forgetSheet, mySheets } from "../sheet/mySheets";
import { becomePlayer, me } from "./me";

interface Holding {
  id: string;
  kind: "table" | "sheet";
  secrets: string[];
  visited: number;
}

interface Offer {
  player: string;
  /** Enough of the secrets to tell when they change. */
  mark: string;
  taken: boolean;
}

const AT_ONCE = 20;
/** What has been offered to a player already, by the id of the table or sheet. */
export const offers = new Kept<Record<string, Offer>>("offered", {});
let underWay: Promise<void> = Promise.resolve();

/** It never fails. Whatever could not be offered now is offered by a later page. */
export function takeIn(): Promise<void> {
  underWay = underWay.then(offerAll).catch(() => {});
  return underWay;
}

/** Forgets all that is this player's, for a device that is no longer theirs. */
export function dropHoldings(player: string): void {
  for (const { id, kind } of holdings()) {
    const offer = offers.get()[id];
    if (offer?.player === player && offer.taken) (kind === "table" ? forget : forgetSheet)(id);
  }
}

/** Those that the server has. The oldest come first, so that the player gets them in their order. */
function holdings(): Holding[] {
  const holding = (kind: Holding["kind"], id: string, visited: number, secrets: (string | undefined)[]) => ({
    id,
    kind,
    visited,
    secrets: secrets.flatMap((secret) => secret ?? []),
  });
  return [
    ...Object.entries(myTables.get()).map(([id, { visited, token, hostToken, left }]) =>
      holding("table", id, visited, [token, hostToken, left?.ticket]),
    ),
    ...Object.entries(mySheets.get()).map(([id, { visited, token }]) => holding("sheet", id, visited, [token])),
  ]
    .filter(({ id }) => !isLocal(id) && !unopened.get()[id])
    .sort((a, b) => a.visited - b.visited);
}

function markOf({ secrets }: Holding): string {
  return secrets.map((secret) => secret.slice(0, 4)).join("");
}

async function offerAll(): Promise<void> {
  const held = holdings();
  offers.set(Object.fromEntries(Object.entries(offers.get()).filter(([id]) => held.some((each) => each.id === id))));
  const proved = held.filter(({ secrets }) => secrets.length);
  // A device that was signed out has offered all that it holds, and is not made a new player for that.
  if (proved.some((each) => offers.get()[each.id]?.mark !== markOf(each))) await becomePlayer();
  const player = me.get()?.id;
  if (!player) return;
  const due = proved.filter((each) => {
    const offer = offers.get()[each.id];
    return offer?.player !== player || offer.mark !== markOf(each);
  });
  while (due.length) await offerSome(player, due.splice(0, AT_ONCE));
}

async function offerSome(player: string, some: Holding[]): Promise<void> {
  const byId = <T>(kind: Holding["kind"], value: (each: Holding) => T) =>
    Object.fromEntries(some.filter((each) => each.kind === kind).map((each) => [each.id, value(each)]));
  const body = {
    tables: byId("table", ({ secrets, visited }) => ({ secrets, visited: visited / 1000 })),
    sheets: byId("sheet", ({ secrets }) => secrets[0]),
  };
  const taken = await request<string[]>("POST", "/page/me/holdings", { body });
  offers.update(
    Object.fromEntries(some.map((each) => [each.id, { player, mark: markOf(each), taken: taken.includes(each.id) }])),
  );
}
