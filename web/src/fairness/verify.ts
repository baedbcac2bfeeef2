import { playsOf, SEATS } from "../shared/seats";
import type { OpenDeal, Rules, ScoreboardLine } from "../shared/types";
import { commitTo, dealFrom, EARLY_CARDS } from "./dealing";
import { type Testimony, trickText } from "./witness";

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
  const used = seen.seat && proof.entropy[seen.seat];
  const owed = used || (seen.seat && seen.received);
  if (seen.value && owed && used !== seen.value) return "wrong_value";
  const last = before?.open ?? null;
  const mayShuffle = !last || rules.shuffle !== "never";
  const mayKeep = last !== null && rules.shuffle !== "always";
  const { dealer, hands } = dealFrom(secret, proof, rules, last);
  const dealtSo = dealer === deal.dealer && SEATS.every((seat) => hands[seat].join() === deal.dealt[seat].join());
  if (!dealtSo || !(proof.shuffled ? mayShuffle : mayKeep)) return "wrong_cards";
  if (!playedAsSeen(deal, rules, seen)) return "wrong_hand";
  if (!seen.commitment) return "unwitnessed";
  return seen.value && used ? "fair" : "without_value";
}

function playedAsSeen(deal: OpenDeal, rules: Rules, seen: Testimony): boolean {
  const dealt = seen.seat ? deal.dealt[seen.seat] : [];
  // A take-back that this browser missed may have undone tricks that it saw.
  const tricks = deal.take_backs > (seen.takeBacks ?? 0) ? {} : seen.tricks;
  const within = (hand: string | undefined, cards: string[]) =>
    !hand || hand.split(" ").every((c) => cards.includes(c));
  return (
    within(seen.auctionHand, rules.two_stage ? dealt.slice(0, EARLY_CARDS) : dealt) &&
    within(seen.playHand, dealt) &&
    deal.tricks.flatMap(playsOf).every(({ seat, card }) => deal.dealt[seat].includes(card)) &&
    Object.entries(tricks ?? {}).every(([number, text]) => {
      const trick = deal.tricks[Number(number) - 1];
      return trick && trickText(trick) === text;
    })
  );
}
