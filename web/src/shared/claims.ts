// Getting a seat. Only the answer holds the seat's token, so the request is kept until it has been answered, however
// long that takes, and no other seat at that table is asked for meanwhile.
import { rememberedCard } from "../conventions/cards";
import { witnessOf } from "../fairness/witness";
import { findSeat } from "../players/access";
import { playerKey } from "../players/me";
import { Failure, insist, randomHex } from "./api";
import { sayDelayed } from "./errands";
import { type Claim, dropToken, myTables, remember } from "./myTables";
import { SEATS } from "./seats";
import { settings } from "./settings";
import type { Seat, View } from "./types";

interface Granted {
  token: string;
  host_token?: string | null;
}

/** By the request's key, since one that another tab has finished may still be under way when the next is made. */
const underWay = new Map<string, Promise<boolean>>();

/** Takes a seat, with this browser's player, its partner card and its random value for the next deal's shuffle. */
export async function sitDown(view: View, seat: Seat, name: string): Promise<void> {
  const mine = myTables.get()[view.id];
  if (mine?.claim || mine?.token) return void (await finishClaim(view.id));
  const body = { name: name.trim() || undefined, key: randomHex(), entropy: witnessOf(view.id).valueFor(view) };
  const granted = await claim(view.id, {
    seat,
    path: `/page/tables/${view.id}/seats/${seat}`,
    body: { ...body, agreement: rememberedCard(), player_key: playerKey() },
  });
  // Once the match has begun, the player's other device may still replace the value when it says Ready.
  if (granted && view.phase === "lobby") witnessOf(view.id).noteReceived(view);
}

/** The seat that this browser left to a bot and may take back, if there is one. */
export function keptSeat(id: string, kept: Seat[]): Seat | null {
  const seat = myTables.get()[id]?.left?.seat;
  return seat && kept.includes(seat) ? seat : null;
}

export async function takeSeatBack(id: string): Promise<void> {
  const mine = myTables.get()[id];
  if (!mine?.left || mine.claim) return void (await finishClaim(id));
  const { seat, ticket } = mine.left;
  await claim(id, { seat, path: `/page/tables/${id}/reclaim`, body: { ticket, key: randomHex() } });
}

/** An earlier release kept only the key of an unanswered join. The seat that it took is found by its name. */
export async function recoverJoin(view: View): Promise<void> {
  const { joinKey: key, token } = myTables.get()[view.id] ?? {};
  if (!key) return;
  remember(view.id, { joinKey: undefined });
  const name = settings.get().name.trim().replace(/\s+/g, " ") || null;
  const seat = SEATS.find((seat) => view.seats[seat]?.bot === null && view.seats[seat].name === name);
  if (seat && !token) await claim(view.id, { seat, path: `/api/tables/${view.id}/seats/${seat}`, body: { name, key } });
}

export function claim(id: string, asked: Claim): Promise<boolean> {
  remember(id, { claim: asked });
  return finishClaim(id, false);
}

/** Waits until this browser's request for a seat at the table, if it has one, is answered. True if this tab saw it granted. */
export function finishClaim(id: string, repeated = true): Promise<boolean> {
  const key = myTables.get()[id]?.claim?.body.key;
  if (!key) return Promise.resolve(false);
  const finishing = underWay.get(key) ?? deliver(id, repeated).finally(() => underWay.delete(key));
  underWay.set(key, finishing);
  return finishing;
}

async function deliver(id: string, repeated: boolean): Promise<boolean> {
  const { claim: asked, hostToken: token } = myTables.get()[id] ?? {};
  if (!asked) return false;
  const { path, body } = asked;
  // Another tab may finish it first.
  const wanted = () => myTables.get()[id]?.claim?.body.key === body.key;
  try {
    const granted = await insist<Granted>("POST", path, { body, token, repeated, wanted, onLongDelay: sayDelayed });
    const host = granted.host_token ? { hostToken: granted.host_token } : {};
    if (wanted()) remember(id, { token: granted.token, ...host, claim: undefined, left: undefined });
    return true;
  } catch (error) {
    if (!wanted()) return false;
    if (token && error instanceof Failure && error.status === 401) {
      dropToken(id, token);
      return deliver(id, true);
    }
    const spent = error instanceof Failure && error.reason === "seat_not_kept" ? { left: undefined } : {};
    remember(id, { claim: undefined, ...spent });
    // The player has sat down on another device meanwhile, so that is the seat for this one too.
    if (error instanceof Failure && error.reason === "already_seated" && (await findSeat(id)).token) return false;
    throw error;
  }
}
