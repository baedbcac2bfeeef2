// Following what was typed or pasted in the code box.
import { witnessOf } from "../fairness/witness";
import { readLink, routeOf } from "../players/links";
import { me } from "../players/me";
import { insist, randomHex } from "../shared/api";
import { claim, finishClaim } from "../shared/claims";
import { isRecent, sayDelayed } from "../shared/errands";
import { myTables } from "../shared/myTables";
import { setup } from "../shared/setup";
import { Kept } from "../shared/store";
import type { Seat, Sent } from "../shared/types";
import { summarise } from "./matches";

/** A seat's code, on a device that has another seat at the same table. */
export interface Clash {
  held: Seat;
  offered: Seat;
  names: Sent["TableMatches"]["names"];
}

/** Asks whether to give up the seat that is held for the one that is offered. */
type Ask = (clash: Clash) => Promise<boolean>;

interface Following {
  code: string;
  at: number;
  /** Set once the seat has been claimed, after which the code itself may lead nowhere. */
  table?: string;
}

const LONGEST_CODE = 64;
const written = new Kept<{ following: Following | null }>("code", { following: null });
let latest: Following | null = null;

/**
 * A code, or the address that a link leads to. The link's host is ignored: this server has several names, such as
 * localhost and its address on the network, and the box must never lead to another site.
 */
export function readTyped(typed: string): { code: string } | { address: string } {
  const letters = (typed.match(/#with=(\w+)/i)?.[1] ?? typed).replace(/[^\p{L}\p{N}]/gu, "");
  if (letters.length === setup.partner_code_length) return { address: `/quick#with=${letters}` };
  const link = readLink(typed);
  if (link) return { address: routeOf(link) };
  const code = typed.match(/#code=(\w+)/i)?.[1];
  const table = typed.match(/\/t\/[0-9a-f]{24}/i)?.[0].toLowerCase();
  const address = table ?? typed.match(/\/(sheet|deal|review)\/[\w-]{16,}([?#]\S*)?/)?.[0];
  return address && !code ? { address } : { code: (code ?? typed.trim()).slice(0, LONGEST_CODE) };
}

export async function follow(typed: string, ask: Ask): Promise<void> {
  const read = readTyped(typed);
  if ("address" in read) return location.assign(read.address);
  const earlier = written.get().following;
  await finish(earlier?.table && earlier.code === read.code ? earlier : { code: read.code, at: Date.now() }, ask);
}

/** The code that an earlier page was still following, if any. */
export function unfinishedCode(): string | null {
  const { following } = written.get();
  return following && (following.table || isRecent(following.at)) ? following.code : null;
}

async function finish(following: Following, ask: Ask): Promise<void> {
  latest = following;
  written.set({ following });
  try {
    const id = following.table ?? (await use(following, ask));
    if (!id) return;
    await finishClaim(id);
    location.assign(`/t/${id}`);
  } finally {
    if (latest === following) written.set({ following: null });
  }
}

/** Returns the table to go to, or null if the player would rather keep the seat that they have. */
async function use(following: Following, ask: Ask): Promise<string | null> {
  const { code } = following;
  const manner = { wanted: () => latest === following && isRecent(following.at), onLongDelay: sayDelayed };
  const { id, seat } = await insist<Sent["Destination"]>("POST", "/page/codes/look", { body: { code }, ...manner });
  if (!seat) return id;
  // An unanswered request may have got this device a seat already. If it is refused instead, there is none to lose.
  await finishClaim(id).catch(() => {});
  const mine = myTables.get()[id] || me.get() ? await summarise(id, manner) : null;
  if (mine?.seat === seat) return id;
  if (mine?.seat && !(await ask({ held: mine.seat, offered: seat, names: mine.names }))) return null;
  const { token, hostToken } = myTables.get()[id] ?? {};
  const body = { code, key: randomHex(), table: id, held: [token, hostToken].filter(Boolean) };
  witnessOf(id).leaveSeat();
  written.set({ following: { ...following, table: id } });
  await claim(id, { seat, path: "/page/codes", body });
  return id;
}
