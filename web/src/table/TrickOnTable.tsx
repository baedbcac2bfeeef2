import { useLayoutEffect, useRef } from "preact/hooks";
import { Card } from "../cards/Card";
import { t } from "../i18n";
import { cardName, playerName } from "../i18n/words";
import { placeOf, playsOf } from "../shared/seats";
import type { Seat, Trick, View } from "../shared/types";
import { useTable } from "./context";

const FLIGHT_MS = 260;

/** Where each tapped card lay in the hand, so that it can fly to the table from there. */
export const tappedCardBoxes = new Map<string, DOMRect>();

function seatBox(seat: Seat): DOMRect | undefined {
  return document.querySelector(`[data-seat="${seat}"] .avatar`)?.getBoundingClientRect();
}

/** Animates a card from the `other` box to its own place, or with "reverse" from its place to that box. */
function fly(element: HTMLElement | null, other: DOMRect | undefined, direction: "normal" | "reverse"): void {
  if (!element || !other || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const here = element.getBoundingClientRect();
  const x = other.x + other.width / 2 - here.x - here.width / 2;
  const y = other.y + other.height / 2 - here.y - here.height / 2;
  const away = { transform: `translate(${x}px, ${y}px) scale(${other.width / here.width})` };
  const keyframes = [direction === "reverse" ? { ...away, opacity: 0.2 } : away, { transform: "none", opacity: 1 }];
  element.animate(keyframes, { duration: FLIGHT_MS, easing: "ease-out", direction, fill: "both" });
}

function FlyingCard({ seat, card, gatheredBy }: { seat: Seat; card: string; gatheredBy: Seat | null }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    fly(ref.current, tappedCardBoxes.get(card) ?? seatBox(seat), "normal");
    tappedCardBoxes.delete(card);
  }, []);
  useLayoutEffect(() => fly(ref.current, gatheredBy ? seatBox(gatheredBy) : undefined, "reverse"), [gatheredBy]);
  return (
    <div ref={ref}>
      <Card card={card} />
    </div>
  );
}

interface CrossProps {
  view: View;
  trick: Trick;
  live?: { gathering: boolean };
}

/** A trick's cards, each in front of its player. */
export function TrickCross({ view, trick, live }: CrossProps) {
  return (
    <div class="cross" dir="ltr">
      {playsOf(trick).map(({ seat, card }) => (
        <div
          key={card}
          class={`at-${placeOf(seat, view.seat)}${trick.cards.length === 4 && seat === trick.winner ? " winning" : ""}`}
          role="img"
          aria-label={t("news.by", { name: playerName(view.seats, seat), words: cardName(card) })}
        >
          {live ? (
            <FlyingCard seat={seat} card={card} gatheredBy={live.gathering ? trick.winner : null} />
          ) : (
            <Card card={card} />
          )}
        </div>
      ))}
    </div>
  );
}

export function TrickOnTable() {
  const { view, finished } = useTable();
  return (
    <section class="centre" aria-label={t("table.trick")}>
      {view.trick && <TrickCross view={view} trick={view.trick} live={{ gathering: finished === "gathering" }} />}
    </section>
  );
}
