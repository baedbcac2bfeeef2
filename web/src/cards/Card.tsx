import { tCode } from "../i18n";
import { fileAddress } from "../shared/addresses";
import { settings } from "../shared/settings";
import { COURTS, rankOf, SUITS, suitOf } from "./notation";
import { PIPS } from "./Suit";

// Where the pips go, from the card's centre. They keep clear of the large indices.
const SIDES = (rows: number[]) => rows.flatMap((y) => [-1, 1].map((x) => [19 * x, y]));
const LAYOUTS: Record<string, number[][]> = {
  "7": [...SIDES([-68, 0, 68]), [0, -34]],
  "8": [...SIDES([-68, 0, 68]), [0, -34], [0, 34]],
  "9": [...SIDES([-75, -29, 29, 75]), [0, 0]],
  "10": [...SIDES([-76, -19, 19, 76]), [0, -48], [0, 48]],
};
/** The mark of a trump, which does not depend on seeing colours. */
const STAR = "M0-19l5.6 12 13 1.6-9.6 9 2.5 13L0 10.2l-11.5 6.4 2.5-13-9.6-9 13-1.6z";

function courtUrl(card: string): string {
  return fileAddress(`courts/${card}.svg`);
}

/** Loads the pictures of all twelve court cards, so that none is blank for a moment when it first appears. */
export function preloadCourts(): void {
  for (const card of COURTS.flatMap((rank) => SUITS.map((suit) => rank + suit))) new Image().src = courtUrl(card);
}

export function rankIndex(card: string): string {
  const rank = rankOf(card);
  return /^\d/.test(rank) ? rank : tCode("index", rank);
}

/** A card's face. It is hidden from screen readers, so the element around it must give the card's name. */
export function Card({ card, trump = false }: { card: string; trump?: boolean }) {
  const { largePack } = settings.get();
  const classes = ["card", `suit-${suitOf(card)}`, largePack && "large", trump && "trump"];
  return (
    <svg class={classes.filter(Boolean).join(" ")} viewBox="-84 -124 168 248" aria-hidden="true">
      <rect class="blank edge" x="-83" y="-123" width="166" height="246" rx="14" />
      {COURTS.includes(rankOf(card)) && <image href={courtUrl(card)} x="-78" y="-113" width="156" height="226" />}
      {largePack ? <LargeFace card={card} /> : <Face card={card} />}
      {trump && <path class="star" d={STAR} transform={largePack ? "translate(-44 62)" : "translate(-56 8)"} />}
    </svg>
  );
}

function Face({ card }: { card: string }) {
  const [rank, pip] = [rankOf(card), PIPS[suitOf(card)]];
  const index = (
    <>
      {COURTS.includes(rank) && <rect class="blank" x="-79" y="-119" width="50" height="106" rx="12" />}
      <text x="-54" y="-68" textLength={rank === "10" ? 50 : undefined} lengthAdjust="spacingAndGlyphs">
        {rankIndex(card)}
      </text>
      <path d={pip} transform="translate(-56 -39) scale(.4)" />
    </>
  );
  return (
    <>
      {rank === "A" && <path d={pip} transform="scale(.8)" />}
      {LAYOUTS[rank]?.map(([x = 0, y = 0]) => (
        <path key={`${x} ${y}`} d={pip} transform={`translate(${x} ${y * 0.86}) scale(${y > 0 ? -0.27 : 0.27})`} />
      ))}
      {index}
      <g transform="rotate(180)">{index}</g>
    </>
  );
}

/** One index, as wide as the strip that shows in a full hand, and one large pip. */
function LargeFace({ card }: { card: string }) {
  const [rank, pip] = [rankOf(card), PIPS[suitOf(card)]];
  return (
    <>
      {COURTS.includes(rank) ? (
        <rect class="blank" x="-80" y="-119" width="76" height="238" rx="12" />
      ) : (
        <path d={pip} transform="translate(36 72) scale(.76)" />
      )}
      <text x="-42" y="-46" textLength={rank === "10" ? 76 : undefined} lengthAdjust="spacingAndGlyphs">
        {rankIndex(card)}
      </text>
      <path d={pip} transform="translate(-43 -2) scale(.66)" />
    </>
  );
}
