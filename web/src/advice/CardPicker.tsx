import { useEffect, useId, useState } from "preact/hooks";
import { rankIndex } from "../cards/Card";
import { SUITS, suitOf } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { t } from "../i18n";
import { cardName } from "../i18n/words";
import { request } from "../shared/api";
import type { LetterC } from "./Answer";
import { afterTap, PACK, type Reading, readTapped } from "./handText";

const TYPING_MS = 250;

interface Props {
  text: string;
  wanted: number;
  letterC: LetterC;
  onChange: (text: string) => void;
}

/**
 * A hand that can be typed or tapped. The text is the source of truth: a tap adds to it, and typed text is sent to the
 * server to learn which cards' keys to show as pressed.
 */
export function CardPicker({ text, wanted, letterC, onChange }: Props) {
  const [latest, setLatest] = useState<{ text: string; read: Reading } | null>(null);
  const id = useId();
  const tapped = readTapped(text);
  useEffect(() => {
    if (!tapped.rest) return setLatest(null);
    let current = true;
    const body = { hand: text, size: wanted, letter_c: letterC };
    const show = (read: Reading) => current && setLatest({ text, read });
    const timer = setTimeout(() => request<Reading>("POST", "/page/cards", { body }).then(show, () => {}), TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text, wanted, letterC]);
  // The last reading stays on show while the next is awaited, so that the keys do not flicker as one types.
  const typed =
    latest && tapped.rest ? latest.read.cards.filter((c) => !readTapped(latest.text).cards.includes(c)) : [];
  const cards = [...new Set([...tapped.cards, ...typed])];
  const toggle = (card: string) => {
    const read = latest?.text === text ? latest.read : null;
    // A typed card cannot be taken out of a text that is still being read, and must not go in twice.
    if (!read && typed.includes(card) && !tapped.cards.includes(card)) return;
    const next = afterTap(text, card, read);
    if (read) {
      const held = PACK.filter((each) => read.cards.includes(each) !== (each === card));
      setLatest({ text: next, read: { cards: held, rest: read.rest } });
    }
    onChange(next);
  };
  return (
    <>
      <div>
        <label class="label counted" for={id}>
          {t("hand.title")}
          <span class={cards.length > wanted ? "error" : "help"}>
            {t("advice.count", { count: cards.length, wanted })}
          </span>
        </label>
        <input
          id={id}
          name="hand"
          type="text"
          dir="auto"
          autocomplete="off"
          spellcheck={false}
          value={text}
          placeholder={t("advice.hand.example")}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
      <fieldset class="picker" dir="ltr" aria-label={t("advice.pick")}>
        {SUITS.map((suit) => (
          <div key={suit}>
            {PACK.filter((card) => suitOf(card) === suit).map((card) => (
              <button
                key={card}
                type="button"
                class={`key suit-${suit}`}
                data-pick={card}
                aria-pressed={cards.includes(card)}
                onClick={() => toggle(card)}
              >
                <span aria-hidden="true">{rankIndex(card)}</span>
                <span class="unseen">{cardName(card)}</span>
                <StrainSign strain={suit} />
              </button>
            ))}
          </div>
        ))}
      </fieldset>
    </>
  );
}
