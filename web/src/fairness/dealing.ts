// The documented method of dealing, written a second time so that the browser need not take the server's word.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { RANKS, SUITS } from "../cards/notation";
import { roundFrom, SEATS, seatAfter, teamOf } from "../shared/seats";
import type { OpenDeal, Proof, Rules, Seat } from "../shared/types";

type Hands = Record<Seat, string[]>;

const PACK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));
const EARLY_CARDS = 6;

export function commitTo(secret: string): string {
  return bytesToHex(sha256(hexToBytes(secret)));
}

class Draws {
  private bytes: number[] = [];
  private block = 0;

  constructor(private key: Uint8Array) {}

  below(bound: number): number {
    for (;;) {
      if (!this.bytes.length) this.bytes = [...hmac(sha256, this.key, utf8ToBytes(String(this.block++)))];
      const byte = this.bytes.shift() as number;
      if (byte < 256 - (256 % bound)) return byte % bound;
    }
  }

  shuffled<T>(items: readonly T[]): T[] {
    const order = [...items];
    for (let place = order.length - 1; place > 0; place--) {
      const other = this.below(place + 1);
      [order[place], order[other]] = [order[other] as T, order[place] as T];
    }
    return order;
  }
}

function isBelote(rules: Rules): boolean {
  return rules.game === "belote";
}

/** What each seat holds during the calls, and the cards that are dealt only after them. */
export function beforeTheCalls({ dealt, stock }: OpenDeal, rules: Rules): { early: Hands; late: string[] } {
  if (isBelote(rules) || !rules.two_stage) return { early: dealt, late: stock };
  const early = { ...dealt };
  for (const seat of SEATS) early[seat] = dealt[seat].slice(0, EARLY_CARDS);
  return { early, late: SEATS.flatMap((seat) => dealt[seat].slice(EARLY_CARDS)) };
}

/** The hands with their shares of Belote's stock: the turned card and two more for the taker, and three for the rest. */
export function wholeHands({ dealer, dealt, stock }: OpenDeal, taker: Seat | undefined): Hands {
  if (!taker || !stock.length) return dealt;
  const [hands, unseen] = [{ ...dealt }, stock.slice(1)];
  for (const seat of roundFrom(seatAfter(dealer))) {
    const share = seat === taker ? [...stock.slice(0, 1), ...unseen.splice(0, 2)] : unseen.splice(0, 3);
    hands[seat] = [...dealt[seat], ...share];
  }
  return hands;
}

function pilesOf(last: OpenDeal, rules: Rules): string[][][] {
  if (last.tricks.length) {
    const wonBy = (team: string) => last.tricks.filter(({ winner }) => winner && teamOf(winner) === team);
    return ["NS", "EW"].map((team) => wonBy(team).map((trick) => trick.cards));
  }
  const { early, late } = beforeTheCalls(last, rules);
  return [...SEATS.map((seat) => early[seat]), late].filter((cards) => cards.length).map((cards) => [cards]);
}

function packetsOf(rules: Rules): number[] {
  if (isBelote(rules)) return rules.packets === "2-3-3" ? [2, 3] : [3, 2];
  return rules.two_stage ? [3, 3, 2] : String(rules.packets).split("-").map(Number);
}

function dealerAfter(last: OpenDeal, rules: Rules): Seat {
  return !last.tricks.length && rules.redeal === "same" ? last.dealer : seatAfter(last.dealer);
}

/** The dealer, hands and stock that a secret and the players' values must give. `last` is null for a first deal. */
export function dealFrom(secret: string, proof: Proof, rules: Rules, last: OpenDeal | null) {
  const values = SEATS.map((seat) => `${seat}:${proof.entropy[seat] ?? ""}`).join("\n");
  const draws = new Draws(hmac(sha256, hexToBytes(secret), utf8ToBytes(values)));
  const dealer = last ? dealerAfter(last, rules) : (SEATS[draws.below(4)] as Seat);
  const fall = (cards: string[]) => draws.shuffled(PACK.filter((card) => cards.includes(card)));
  const pack =
    last && !proof.shuffled ? draws.shuffled(pilesOf(last, rules)).flat().flatMap(fall) : draws.shuffled(PACK);
  pack.push(...pack.splice(0, 3 + draws.below(27)));
  const hands: Hands = { S: [], E: [], N: [], W: [] };
  for (const packet of packetsOf(rules)) {
    for (const seat of roundFrom(seatAfter(dealer))) hands[seat].push(...pack.splice(0, packet));
  }
  return { dealer, hands, stock: pack };
}
