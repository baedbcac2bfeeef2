import { useEffect, useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { t } from "../i18n";
import { cardName, refusal } from "../i18n/words";
import { settings } from "../shared/settings";
import { isMyTurn, useTable } from "./context";
import { useFocusWithin } from "./focus";
import { tappedCardBoxes } from "./TrickOnTable";

const MESSAGE_MS = 3500;
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -8, End: 8 };

function moveFocus(event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const card = event.currentTarget as HTMLElement;
  const cards = [...(card.parentElement?.children ?? [])] as HTMLElement[];
  if (step) cards[Math.max(0, Math.min(cards.length - 1, cards.indexOf(card) + step))]?.focus();
  // Repeats of Enter are ignored, or holding it down would play the next card as soon as the turn came.
  if (step || (event.repeat && event.key === "Enter")) event.preventDefault();
}

export function Hand() {
  const { view, busy, act, session } = useTable();
  const playing = view.phase === "play" && isMyTurn(view);
  const [raised, raise] = useState<string | null>(null);
  const [message, setMessage] = useState<{ text: string } | null>(null);
  const ref = useFocusWithin<HTMLElement>(playing && !busy, ".playable");
  useEffect(() => {
    raise(null);
    setMessage(null);
  }, [playing]);
  useEffect(() => {
    const timer = setTimeout(() => setMessage(null), MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [message]);

  const whyNot = (card: string): string | undefined => {
    const barred = playing ? view.page.barred[card] : undefined;
    return barred && refusal(barred.reason, barred.params);
  };
  const tap = (card: string, element: HTMLElement) => {
    if (busy) return;
    if (!playing || !view.legal.includes(card)) {
      raise(null);
      setMessage({ text: whyNot(card) ?? t(view.phase === "auction" ? "hand.auction" : "hand.wait") });
      return;
    }
    setMessage(null);
    tappedCardBoxes.set(card, element.getBoundingClientRect());
    const asks = view.legal.includes(`${card}/silent`) || settings.get().twoTaps;
    if (asks && raised !== card) raise(card);
    else act(card);
  };

  if (!view.seat) return <p class="hand-area watching text">{t("table.watching")}</p>;
  return (
    <section ref={ref} class="hand-area" aria-label={t("hand.title")}>
      <div class="over-hand text" aria-live="assertive">
        {message && <p class="hint">{message.text}</p>}
        {raised && view.legal.includes(`${raised}/silent`) && <Rebelote card={raised} />}
      </div>
      <div class="hand" style={{ "--count": view.hand.length }}>
        {view.hand.map((card, place) => {
          const state = !playing ? "" : view.legal.includes(card) ? "playable" : "barred";
          const lifted = (playing && raised === card) || session.sending.get()?.split("/")[0] === card;
          return (
            <button
              key={card}
              type="button"
              class={lifted ? `${state} raised` : state}
              style={{ "--place": place }}
              data-card={card}
              aria-disabled={state !== "playable" || busy}
              onClick={(event) => tap(card, event.currentTarget)}
              onKeyDown={moveFocus}
            >
              <Card card={card} />
              <span class="unseen">
                {[cardName(card), whyNot(card), lifted && t("hand.again")].filter(Boolean).join(". ")}
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

function Rebelote({ card }: { card: string }) {
  const { act, busy } = useTable();
  const ref = useFocusWithin<HTMLDivElement>(true, "button");
  return (
    <div ref={ref} class="rebelote paper">
      <p>{t("hand.silent.help")}</p>
      <button type="button" class="button primary" disabled={busy} data-action={card} onClick={() => act(card)}>
        {t("said.rebelote")}
      </button>
      <button
        type="button"
        class="button"
        disabled={busy}
        data-action={`${card}/silent`}
        onClick={() => act(`${card}/silent`)}
      >
        {t("hand.silent")}
      </button>
    </div>
  );
}
