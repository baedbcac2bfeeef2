// What the rules page and the first deal both show.
import { Card } from "../cards/Card";
import { n, t } from "../i18n";
import { cardName } from "../i18n/words";
import type { Guide, OrderName } from "./guide";

export function Sentences({ of }: { of: string[] }) {
  return (
    <ul class="sentences">
      {of.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

const EXAMPLES = {
  tricks: { cards: ["KS", "AS", "8S", "QS"], winning: "AS" },
  trumps: { cards: ["KS", "AS", "8S", "7H"], winning: "7H" },
};

/** A trick in the order of play, with its winning card picked out. */
export function ExampleTrick({ of }: { of: keyof typeof EXAMPLES }) {
  const { cards, winning } = EXAMPLES[of];
  return (
    <figure class="example-trick">
      <ol>
        {cards.map((card) => (
          <li key={card} class={card === winning ? "winning" : undefined}>
            <Card card={card} />
            <span class="unseen">{cardName(card)}</span>
          </li>
        ))}
      </ol>
      <figcaption class="help">{t(`lesson.example.${of}`)}</figcaption>
    </figure>
  );
}

/** Five cards, and the turned one that their holder would get by taking. */
export function HandAndTurned({ hand, turned, caption }: { hand: string[]; turned: string; caption: string }) {
  return (
    <figure class="example-take">
      <ol>
        {[...hand, turned].map((card) => (
          <li key={card}>
            <Card card={card} />
            <span class="unseen">{cardName(card)}</span>
          </li>
        ))}
      </ol>
      <figcaption class="help">{caption}</figcaption>
    </figure>
  );
}

export function CardOrders({ guide }: { guide: Guide }) {
  return (
    <div class="orders">
      <p>{t("teach.cards")}</p>
      {Object.entries(guide.orders).map(([name, cards]) => (
        <figure key={name} data-order={name}>
          <figcaption>{t(`guide.order.${name as OrderName}`)}</figcaption>
          <ol>
            {cards.map(({ card, points }) => (
              <li key={card}>
                <Card card={card} />
                <span class="unseen">{cardName(card)}</span>
                <b>{n(points)}</b>
              </li>
            ))}
          </ol>
        </figure>
      ))}
    </div>
  );
}
