import { useEffect, useState } from "preact/hooks";
import { Card } from "../cards/Card";
import { parseBid, suitOf } from "../cards/notation";
import { inOrder } from "../cards/sorting";
import { t } from "../i18n";
import { cardName, refusal } from "../i18n/words";
import { settings } from "../shared/settings";
import { declarableInWords } from "./Actions";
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
  }, [playing, view.page.take_backs]);
  useEffect(() => {
    const timer = setTimeout(() => setMessage(null), MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [message]);

  const whyNot = (card: string): string | undefined => {
    const barred = playing ? view.page.barred[card] : undefined;
    return barred && refusal(barred.reason, barred.params);
  };
  const calling = view.turned ? "hand.take" : "hand.auction";
  const tap = (card: string, element: HTMLElement) => {
    if (busy) return;
    if (!playing || !view.legal.includes(card)) {
      raise(null);
      setMessage({ text: whyNot(card) ?? t(view.phase === "auction" ? calling : "hand.wait") });
      return;
    }
    setMessage(null);
    tappedCardBoxes.set(card, element.getBoundingClientRect());
    const asks = view.legal.includes(`${card}/silent`) || settings.get().twoTaps;
    // Only an answer to the question gives up a declaration. A second tap on the card puts it down again.
    if (view.legal.includes("declare")) raise(raised === card ? null : card);
    else if (asks && raised !== card) raise(card);
    else act(card);
  };

  const trumps = view.phase === "play" && view.contract && parseBid(view.contract.bid)?.strain;
  const again = !view.legal.includes("declare") && t("hand.again");

  if (!view.seat) return <p class="hand-area watching text">{t("table.watching")}</p>;
  return (
    <section ref={ref} class="hand-area" aria-label={t("hand.title")}>
      <div class="over-hand text" aria-live="assertive">
        {message && (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the message goes by itself, and is never in the keyboard's way
          <p class="hint" onClick={() => setMessage(null)}>
            {message.text}
          </p>
        )}
        {playing && raised && <Undeclared key={raised} card={raised} />}
        {raised && view.legal.includes(`${raised}/silent`) && <Rebelote card={raised} />}
      </div>
      <div class="hand" style={{ "--count": view.hand.length }}>
        {inOrder(view.hand, settings.get().handOrder).map((card, place) => {
          const state = !playing ? "" : view.legal.includes(card) ? "playable" : "barred";
          const trump = suitOf(card) === trumps;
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
              <Card card={card} trump={trump} />
              <span class="unseen">
                {[cardName(card), trump && t("hand.trump"), whyNot(card), lifted && again].filter(Boolean).join(". ")}
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}

interface Answer {
  action: string;
  label: string;
  onClick: () => void;
}

/** What must be decided before a raised card is played. The first answer is the usual one. */
function Question({ kind, text, answers }: { kind: string; text: string; answers: Answer[] }) {
  const { busy } = useTable();
  const ref = useFocusWithin<HTMLDivElement>(true, "button");
  return (
    <div ref={ref} class={`card-question ${kind} paper`}>
      <p>{text}</p>
      {answers.map(({ action, label, onClick }, place) => (
        <button
          key={action}
          type="button"
          class={place ? "button" : "button primary"}
          disabled={busy}
          data-answer={action}
          onClick={onClick}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function Rebelote({ card }: { card: string }) {
  const { act } = useTable();
  const answers = [
    { action: card, label: t("said.rebelote"), onClick: () => act(card) },
    { action: `${card}/silent`, label: t("hand.silent"), onClick: () => act(`${card}/silent`) },
  ];
  return <Question kind="rebelote" text={t("hand.silent.help")} answers={answers} />;
}

/** Asks before a card gives up a declaration. It stays mounted after declaring, so as to play the card next. */
function Undeclared({ card }: { card: string }) {
  const { view, busy, act } = useTable();
  const [declaring, setDeclaring] = useState(false);
  const open = view.legal.includes("declare");
  const due = declaring && !open && !busy;
  useEffect(() => {
    if (!due) return;
    setDeclaring(false);
    act(card);
  }, [due]);
  if (!open) return null;
  const declare = () => {
    setDeclaring(true);
    act("declare");
  };
  const answers = [
    { action: "declare", label: t("hand.declare_and_play"), onClick: declare },
    { action: card, label: t("hand.play_undeclared"), onClick: () => act(card) },
  ];
  const text = t("hand.undeclared", { combinations: declarableInWords(view) });
  return <Question kind="undeclared" text={text} answers={answers} />;
}
