// The cards being dealt, as the table shows it.
import { useLayoutEffect, useRef } from "preact/hooks";
import { playsOf } from "../shared/seats";
import type { Seat, View } from "../shared/types";
import { dealCards, handOver, seatBox, throwCard, turnOver } from "./motion";
import { tricksPlayed } from "./stage";

const WHOLE_HAND = 8;

function cardsWhenCalling({ turned, rules }: View): number {
  return turned ? 5 : rules.two_stage ? 6 : WHOLE_HAND;
}

export function cardsHeld(view: View, seat: Seat): number {
  if (view.phase === "auction") return cardsWhenCalling(view);
  const played = view.trick && playsOf(view.trick).some((play) => play.seat === seat);
  return WHOLE_HAND - tricksPlayed(view) - Number(played);
}

/** Whether the calls have just ended, and brought each player more cards. */
export function bringsLateCards(before: View, view: View): boolean {
  return before.phase === "auction" && view.phase === "play" && cardsWhenCalling(view) < WHOLE_HAND;
}

const all = (selector: string) => [...document.querySelectorAll(selector)];

/** The pictures of the cards that a seat has been dealt since `before`. The turned card travels by itself. */
function arrivals(before: View | null, view: View, seat: Seat): Element[] {
  if (seat === view.seat) {
    const fresh = view.hand.filter((card) => !before?.hand.includes(card) && card !== view.turned);
    return all("[data-card] .card").filter((card) => fresh.includes(card.parentElement?.dataset.card ?? ""));
  }
  const had = before ? cardsWhenCalling(view) + Number(Boolean(view.turned) && view.contract?.taker === seat) : 0;
  return all(`[data-seat="${seat}"] .back`).slice(had);
}

function giveTurnedCard(turned: Element, { seat, contract, turned: card }: View): void {
  const mine = contract?.taker === seat && document.querySelector(`[data-card="${card}"] .card`);
  const taker = contract && seatBox(contract.taker);
  if (mine) throwCard(mine, turned.getBoundingClientRect(), 0);
  else if (taker) handOver(turned, taker);
}

/** Shows the cards being dealt at the start of a deal, and any late cards when the calls end. */
export function useDealing(view: View): void {
  const previous = useRef<View | null>(null);
  useLayoutEffect(() => {
    const before = previous.current?.page.serial === view.page.serial ? previous.current : null;
    previous.current = view;
    const fresh = !before && view.phase === "auction" && view.calls.length < 4;
    if (!view.dealer || !(fresh || (before && bringsLateCards(before, view)))) return;
    const turned = document.querySelector(".turned");
    if (turned && fresh) turnOver(turned);
    else if (turned) giveTurnedCard(turned, view);
    const pack = turned && !fresh ? turned.parentElement?.getBoundingClientRect() : seatBox(view.dealer);
    if (pack) dealCards(view.dealer, pack, (seat) => arrivals(before, view, seat), turned && !fresh ? 2 : 0);
  }, [view]);
}
