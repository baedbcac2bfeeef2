import type { ComponentChildren } from "preact";
import { SUITS } from "../../cards/notation";
import { StrainSign } from "../../cards/Suit";
import type { Headline } from "./headline";

const CONFETTI = [...SUITS, ...SUITS, ...SUITS];

/** The coloured top of a result, which says what happened to the viewer's side. */
export function Masthead(props: { id: string; headline: Headline; children?: ComponentChildren }) {
  const { text, fortune, feat } = props.headline;
  return (
    <header class="masthead" data-fortune={fortune}>
      {feat && (
        <div class="confetti" aria-hidden="true">
          {CONFETTI.map((suit, place) => (
            <i key={place} style={{ "--place": place, "--height": (place * 5) % 7 }}>
              <StrainSign strain={suit} />
            </i>
          ))}
        </div>
      )}
      <h2 id={props.id}>{text}</h2>
      {props.children}
    </header>
  );
}
