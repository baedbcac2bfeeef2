import { rankIndex } from "../cards/Card";
import { SUITS, suitOf } from "../cards/notation";
import { StrainSign } from "../cards/Suit";
import { t } from "../i18n";
import { cardName } from "../i18n/words";
import type { LetterC } from "./Answer";
import { Field } from "./Field";
import { PACK, tapsTurned, written } from "./handText";
import { useTypedCards } from "./typedCards";

interface Props {
  hand: string;
  /** The text of Belote's turned card. It is null in Coinche. */
  turned: string | null;
  wanted: number;
  letterC: LetterC;
  onChange: (texts: { hand: string } | { turned: string }) => void;
}

/** A hand, and any turned card, that can be typed or tapped. The texts are the source of truth: a tap changes one. */
export function CardPicker({ hand, turned, wanted, letterC, onChange }: Props) {
  const held = useTypedCards(hand, wanted, letterC);
  const faceUp = useTypedCards(turned ?? "", 1, letterC).cards;
  const tap = (card: string) => {
    if (turned === null || !tapsTurned(card, held.cards, faceUp, wanted)) onChange({ hand: held.toggled(card) });
    else onChange({ turned: faceUp.includes(card) ? "" : written(card) });
  };
  const count = held.cards.length;
  return (
    <>
      <div class="card-fields">
        <Field name="hand" text={hand} example={t("advice.hand.example")} onInput={(hand) => onChange({ hand })}>
          {t("hand.title")}
          <span class={count > wanted ? "error" : "help"}>{t("advice.count", { count, wanted })}</span>
        </Field>
        {turned !== null && (
          <Field name="turned" text={turned} example={written("10H")} onInput={(turned) => onChange({ turned })}>
            {t("take_advice.turned")}
          </Field>
        )}
      </div>
      <fieldset class="picker" dir="ltr" aria-label={t("advice.pick")}>
        {SUITS.map((suit) => (
          <div key={suit}>
            {PACK.filter((card) => suitOf(card) === suit).map((card) => (
              <button
                key={card}
                type="button"
                class={`key suit-${suit}${faceUp.includes(card) ? " face-up" : ""}`}
                data-pick={card}
                aria-pressed={held.cards.includes(card) || faceUp.includes(card)}
                onClick={() => tap(card)}
              >
                <span aria-hidden="true">{rankIndex(card)}</span>
                <span class="unseen">
                  {cardName(card)}
                  {faceUp.includes(card) && t("common.separator") + t("take_advice.turned")}
                </span>
                <StrainSign strain={suit} />
              </button>
            ))}
          </div>
        ))}
      </fieldset>
      {turned !== null && (
        <p class="help next-tap" role="status">
          {t(count < wanted ? "take_advice.tap.hand" : turned ? "take_advice.tap.change" : "take_advice.tap.turned")}
        </p>
      )}
    </>
  );
}
