import { RANKS, rankOf, suitOf } from "./notation";

export const HAND_ORDERS = ["strong_left", "strong_right", "sequence"] as const;
export type HandOrder = (typeof HAND_ORDERS)[number];

/** A hand as its player likes to hold it. The server sends it suit by suit, with the strongest of each first. */
export function inOrder(hand: string[], order: HandOrder): string[] {
  if (order === "strong_right") return [...hand].reverse();
  if (order !== "sequence") return hand;
  const suits = hand.map(suitOf);
  const place = (card: string) => RANKS.length * suits.indexOf(suitOf(card)) - RANKS.indexOf(rankOf(card));
  return [...hand].sort((one, other) => place(one) - place(other));
}
