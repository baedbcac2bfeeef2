// How cards move. Only their pictures travel: a button stays in its place, and a card in flight lets a tap through.
import { roundFrom, seatAfter } from "../shared/seats";
import type { Seat } from "../shared/types";
import { GATHER_MS } from "./stage";

const PLAY_MS = 260;
const DEAL_MS = 300;
const HAND_OVER_MS = 520;
/** The time between two packets of a deal. Its sound keeps the same beat. */
export const PACKET_MS = 70;
const PACKET = 3;
const SETTLE = "cubic-bezier(0.2, 0.8, 0.3, 1)";

function animate(element: Element, keyframes: Keyframe[], timing: KeyframeAnimationOptions): void {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate(
    keyframes.map((keyframe) => ({ ...keyframe, pointerEvents: "none" })),
    timing,
  );
}

export function seatBox(seat: Seat): DOMRect | undefined {
  return document.querySelector(`[data-seat="${seat}"] .avatar`)?.getBoundingClientRect();
}

/** The value of `translate` that puts the middle of one box on the middle of another. */
function shift(from: DOMRect, to: DOMRect): string {
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x}px ${y}px`;
}

/** Throws a card from the box `from` to its place in the trick. */
export function throwCard(card: Element, from: DOMRect, spin: number): void {
  const here = card.getBoundingClientRect();
  const start = { translate: shift(here, from), scale: String(from.width / here.width), rotate: `${spin}deg` };
  animate(card, [{ ...start, offset: 0 }], { duration: PLAY_MS, easing: SETTLE, fill: "both" });
}

/** Squares a trick up under its winning card, then slides it to the winner. */
export function gatherCards(cards: Element[], winning: Element, winner: DOMRect): void {
  const pile = winning.getBoundingClientRect();
  for (const [card, here] of cards.map((card) => [card, card.getBoundingClientRect()] as const)) {
    const keyframes = [
      { translate: shift(here, pile), scale: "1", opacity: 1, offset: 0.45, easing: "ease-in" },
      { translate: shift(here, winner), scale: "0.35", opacity: 0.2 },
    ];
    animate(card, keyframes, { duration: GATHER_MS, fill: "forwards" });
  }
}

/** Turns a card face up on the stock, as the last packets land. */
export function turnOver(card: Element): void {
  animate(card, [{ scale: "0 1", offset: 0 }], { duration: PLAY_MS, delay: 5 * PACKET_MS, fill: "backwards" });
}

/** Slides a card, which is hidden where it lay, to the player who gets it. */
export function handOver(card: Element, player: DOMRect): void {
  const end = { translate: shift(card.getBoundingClientRect(), player), scale: "0.4", opacity: 0.5 };
  const keyframes = [{}, end].map((keyframe) => ({ ...keyframe, visibility: "visible" }));
  animate(card, keyframes, { duration: HAND_OVER_MS, easing: "ease-in-out" });
}

/** Sends each seat's new cards to it from the pack, in packets, round the table. It first waits `pause` packets. */
export function dealCards(dealer: Seat, pack: DOMRect, cardsOf: (seat: Seat) => Element[], pause: number): void {
  const flights = roundFrom(seatAfter(dealer)).flatMap((seat, turn) =>
    cardsOf(seat).map((card, place) => ({
      card,
      here: card.getBoundingClientRect(),
      delay: (pause + 4 * Math.floor(place / PACKET) + turn + (place % PACKET) / 4) * PACKET_MS,
    })),
  );
  for (const { card, here, delay } of flights) {
    const start = { translate: shift(here, pack), scale: String(pack.width / here.width), rotate: "-50deg" };
    const keyframes = [
      { ...start, opacity: 0, offset: 0 },
      { opacity: 1, offset: 0.1 },
    ];
    animate(card, keyframes, { duration: DEAL_MS, delay, easing: "ease-out", fill: "backwards" });
  }
}
