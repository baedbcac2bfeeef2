import { useLayoutEffect, useRef } from "preact/hooks";
import { Card } from "../cards/Card";
import { t } from "../i18n";
import { cardName, playerName } from "../i18n/words";
import { placeOf } from "../shared/places";
import { playsOf } from "../shared/seats";
import type { Seat, Trick, View } from "../shared/types";
import { useTable } from "./context";
import { useDealing } from "./dealing";
import { gatherCards, seatBox, throwCard } from "./motion";

/** Where each tapped card lay in the hand, so that it can fly to the table from there. */
export const tappedCardBoxes = new Map<string, DOMRect>();

/** A thrown card does not land square. Its angle, in degrees, comes from its name, so it is the same after a reload. */
function tiltOf(card: string): number {
  return ([...card].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 7) - 3;
}

function ThrownCard({ seat, card }: { seat: Seat; card: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tapped = tappedCardBoxes.get(card);
    const from = tapped ?? seatBox(seat);
    if (ref.current && from) throwCard(ref.current, from, tapped ? 0 : -40);
    tappedCardBoxes.delete(card);
  }, []);
  return (
    <div ref={ref} class="thrown" style={{ "--tilt": `${tiltOf(card)}deg` }}>
      <Card card={card} />
    </div>
  );
}

interface CrossProps {
  view: View;
  trick: Trick;
  /** Whether this is the trick being played, whose cards are thrown in. */
  live?: boolean;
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
          {live ? <ThrownCard seat={seat} card={card} /> : <Card card={card} />}
        </div>
      ))}
    </div>
  );
}

/** Whoever has won a trick need not watch it go. Pressing a card clears the table, in time for that tap to play it. */
function useEarlyLead(): void {
  const { finished, busy, session } = useTable();
  useLayoutEffect(() => {
    if (!finished || busy) return;
    const press = (event: Event) => {
      if (event instanceof KeyboardEvent && (event.key !== "Enter" || event.repeat)) return;
      if ((event.target as Element).closest("[data-card]")) session.stage.clearForLead();
    };
    const kinds = ["pointerdown", "keydown"];
    for (const kind of kinds) document.addEventListener(kind, press);
    return () => {
      for (const kind of kinds) document.removeEventListener(kind, press);
    };
  }, [finished, busy]);
}

export function TrickOnTable() {
  const { view, finished } = useTable();
  const ref = useRef<HTMLElement>(null);
  useDealing(view);
  useEarlyLead();
  useLayoutEffect(() => {
    if (finished !== "gathering" || !ref.current || !view.trick?.winner) return;
    const [winning, winner] = [ref.current.querySelector(".winning"), seatBox(view.trick.winner)];
    if (winning && winner) gatherCards([...ref.current.querySelectorAll(".thrown")], winning, winner);
  }, [finished]);
  return (
    <section ref={ref} class={finished === "gathering" ? "centre gathering" : "centre"} aria-label={t("table.trick")}>
      {view.trick && <TrickCross view={view} trick={view.trick} live />}
    </section>
  );
}
