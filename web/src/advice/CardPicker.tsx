import { useEffect, useId, useRef, useState } from "preact/hooks";
import { rankIndex } from "../cards/Card";
import { RANKS, SUITS, suitOf } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { t } from "../i18n";
import { cardName } from "../i18n/words";
import { request } from "../shared/api";

const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const TYPING_MS = 250;
const PACK = SUITS.flatMap((suit) => [...RANKS].reverse().map((rank) => rank + suit));

interface Props {
  text: string;
  wanted: number;
  onChange: (text: string) => void;
}

/**
 * A hand that can be typed or tapped. The text is the source of truth: a tap rewrites it, and typed text is sent to the
 * server to learn which cards' keys to show as pressed.
 */
export function CardPicker({ text, wanted, onChange }: Props) {
  const [cards, setCards] = useState<string[]>([]);
  const tapped = useRef(text);
  const id = useId();
  useEffect(() => {
    if (text === tapped.current) return;
    // No text can equal this, so text that is typed back to what was last tapped is still read.
    tapped.current = "\0";
    let current = true;
    const show = (read: string[]) => current && setCards(read);
    const read = () => request<string[]>("POST", "/page/cards", { body: { hand: text } }).then(show, () => {});
    const timer = setTimeout(read, TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);
  const toggle = (card: string) => {
    const next = PACK.filter((each) => cards.includes(each) !== (each === card));
    tapped.current = next.map((each) => rankIndex(each) + SIGNS[suitOf(each)]).join(" ");
    setCards(next);
    onChange(tapped.current);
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
