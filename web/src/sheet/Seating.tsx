// The table seen from above, with South nearest.
import { useId } from "preact/hooks";
import { t } from "../i18n";
import { clip } from "../i18n/words";
import { SEATS, sideOf, teamOf } from "../shared/seats";
import type { Seat } from "../shared/types";
import type { Heading } from "./types";

const CHAIRS: Record<Seat, [number, number]> = { S: [0, 15], E: [15, 0], N: [0, -15], W: [-15, 0] };

export function directionName(clockwise: boolean): string {
  return t(clockwise ? "sheet.clockwise" : "sheet.anticlockwise");
}

function Arrow({ clockwise }: { clockwise: boolean }) {
  return (
    <path
      class="round-arrow"
      d="M6.5 3A7 7 0 1 1 5.5-4.5M6.5-9.5v5.5H1"
      transform={clockwise ? undefined : "scale(-1 1)"}
    />
  );
}

/** A small picture of who deals, and of the way that the deal goes round. */
export function DealerSign({ dealer, clockwise }: { dealer: Seat; clockwise: boolean }) {
  return (
    <svg class="dealer-sign" viewBox="-20 -20 40 40" role="img" aria-label={directionName(clockwise)}>
      <circle r="15" />
      <g transform="scale(.9)">
        <Arrow clockwise={clockwise} />
      </g>
      {SEATS.map((seat) => {
        const [x, y] = CHAIRS[seat];
        return <circle key={seat} class={sideOf(teamOf(seat), null)} cx={x} cy={y} r={seat === dealer ? 5 : 2.5} />;
      })}
    </svg>
  );
}

/** The chairs choose the first dealer, and the table between them turns the play the other way. */
export function Seating({ heading, onChange }: { heading: Heading; onChange: (changed: Partial<Heading>) => void }) {
  const { names, first_dealer, clockwise } = heading;
  const id = useId();
  return (
    <fieldset class="choice">
      <legend class="label">{t("sheet.first_dealer")}</legend>
      <div class="segments dealer-seats" dir="ltr">
        {SEATS.map((seat) => (
          <label key={seat} class={seat === first_dealer ? "chosen" : undefined} data-seat={seat}>
            <input
              type="radio"
              name={id}
              checked={seat === first_dealer}
              onChange={() => onChange({ first_dealer: seat })}
            />
            <bdi>{clip(names[seat]?.trim() || t(`seat.${seat}`), 8)}</bdi>
          </label>
        ))}
        <button type="button" class="button" data-do="direction" onClick={() => onChange({ clockwise: !clockwise })}>
          <svg viewBox="-11 -11 22 22" class="icon" aria-hidden="true">
            <Arrow clockwise={clockwise} />
          </svg>
          <bdi aria-live="polite">{directionName(clockwise)}</bdi>
        </button>
      </div>
    </fieldset>
  );
}
