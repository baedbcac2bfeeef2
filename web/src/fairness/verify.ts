import { playsOf, SEATS } from "../shared/seats";
import type { OpenDeal, Rules, ScoreboardLine, Seat } from "../shared/types";
import { beforeTheCalls, commitTo, dealFrom, wholeHands } from "./dealing";
import { afterTakeBack, type Testimony, trickText } from "./witness";

export type Fault = "wrong_hash" | "wrong_value" | "wrong_cards" | "wrong_hand";
export type Verdict = "fair" | "without_value" | "unwitnessed" | "pending" | "given" | Fault;

export function isFault(verdict: Verdict): verdict is Fault {
  return verdict.startsWith("wrong");
}

/** Checks a deal against its proof, and against what this browser saw and sent. `before` is the deal before it. */
export function verify(
  line: ScoreboardLine,
  before: ScoreboardLine | undefined,
  rules: Rules,
  seen: Testimony = {},
): Verdict {
  const deal = line.open;
  if (!deal) return "pending";
  const { proof } = deal;
  if (!proof) return seen.given ? "given" : "wrong_hash";
  const { secret } = proof;
  if (!secret) return "pending";
  if (!/^[0-9a-f]{64}$/.test(secret) || commitTo(secret) !== (seen.commitment ?? proof.commitment)) {
    return "wrong_hash";
  }
  const used = seen.seat && seen.value && proof.entropy[seen.seat] === seen.value;
  // A value that was not acknowledged may have been lost, or come after one from the player's other device.
  if (seen.seat && seen.value && seen.received && !used) return "wrong_value";
  const last = before?.open ?? null;
  const mayShuffle = !last || rules.shuffle !== "never";
  const mayKeep = last !== null && rules.shuffle !== "always";
  const { dealer, hands, stock } = dealFrom(secret, proof, rules, last);
  const dealtSo = dealer === deal.dealer && SEATS.every((seat) => hands[seat].join() === deal.dealt[seat].join());
  if (!dealtSo || stock.join() !== deal.stock.join() || !(proof.shuffled ? mayShuffle : mayKeep)) return "wrong_cards";
  if (!playedAsSeen(deal, line.result.contract?.taker, rules, seen)) return "wrong_hand";
  if (!seen.commitment) return "unwitnessed";
  return used ? "fair" : "without_value";
}

function playedAsSeen(deal: OpenDeal, taker: Seat | undefined, rules: Rules, testimony: Testimony): boolean {
  // A take-back that this browser missed may have undone what it saw.
  const seen = deal.take_backs > (testimony.takeBacks ?? 0) ? afterTakeBack(testimony) : testimony;
  const whole = wholeHands(deal, taker);
  const within = (hand: string | undefined, hands: OpenDeal["dealt"]) =>
    !hand || hand.split(" ").every((card) => seen.seat && hands[seen.seat].includes(card));
  return (
    within(seen.auctionHand, beforeTheCalls(deal, rules).early) &&
    within(seen.playHand, whole) &&
    (!seen.turned || seen.turned === deal.stock[0]) &&
    (!seen.taker || seen.taker === taker) &&
    deal.tricks.flatMap(playsOf).every(({ seat, card }) => whole[seat].includes(card)) &&
    Object.entries(seen.tricks ?? {}).every(([number, text]) => {
      const trick = deal.tricks[Number(number) - 1];
      return trick && trickText(trick) === text;
    })
  );
}
