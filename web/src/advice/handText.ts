// The text of a hand that is partly tapped and partly typed. The tapped cards come first, each a rank and a sign.
import { rankIndex } from "../cards/Card";
import { RANKS, SUITS, suitOf } from "../cards/notation";
import type { Sent } from "../shared/types";

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
export const PACK = SUITS.flatMap((suit) => [...RANKS].reverse().map((rank) => rank + suit));

/** Some cards of a hand, and the text that follows them. */
export type Reading = Sent["CardsRead"];

export function written(card: string): string {
  return rankIndex(card) + SIGNS[suitOf(card)];
}

/** The cards at the start of the text that are written as a tap writes them. It needs no server. */
export function readTapped(text: string): Reading {
  const cards: string[] = [];
  let rest = text.trimStart();
  for (;;) {
    const [word = "", spelling] = rest.match(/^([^\s,]+)[\s,]*/) ?? [];
    const card = PACK.find((each) => written(each) === spelling);
    if (!card) return { cards, rest };
    cards.push(card);
    rest = rest.slice(word.length);
  }
}

/**
 * The text after a tap on a card. What was typed stays as it is, unless the tap removes one of the typed cards: then
 * those that the server has `read` are written again, and whatever it could not read stays.
 */
export function afterTap(text: string, card: string, read: Reading | null): string {
  const tapped = readTapped(text);
  const { cards, rest } = read?.cards.includes(card) && !tapped.cards.includes(card) ? read : tapped;
  const held = PACK.filter((each) => cards.includes(each) !== (each === card));
  return [held.map(written).join(" "), rest].filter(Boolean).join(", ");
}

/** In Belote, whether a tap is about the turned card: it is that card, or a new one when the hand is already full. */
export function tapsTurned(card: string, hand: string[], turned: string[], wanted: number): boolean {
  return !hand.includes(card) && (turned.includes(card) || hand.length >= wanted);
}
