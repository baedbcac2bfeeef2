import { Figure } from "../coach/Figure";
import { isolate, n, t } from "../i18n";
import { dayOf, fullDayOf } from "../i18n/dates";
import type { Sent } from "../shared/types";

type Losses = Sent["Losses"];

const [WIDTH, HEIGHT] = [260, 104];
const [LEFT, RIGHT, TOP, BOTTOM] = [32, 252, 8, 84];

/** The points lost a deal in one part of the game. The three parts share `highest`, so that they can be compared. */
export function LossChart({ losses, highest }: { losses: Losses; highest: number }) {
  const { part, deals, lost, trend, spells } = losses;
  return (
    <figure data-part={part}>
      <figcaption>
        <strong>{t(`losses.${part}`)}</strong>
        {deals > 0 && <Figure value={lost} />}
        <span class="help" data-trend={trend}>
          {deals ? t(`losses.${trend}`, { count: deals }) : t("losses.no_deal")}
        </span>
      </figcaption>
      {spells.length > 1 && <Line spells={spells} top={20 * Math.ceil(highest / 20)} />}
    </figure>
  );
}

function Line({ spells, top }: { spells: Losses["spells"]; top: number }) {
  const x = (place: number) => LEFT + ((RIGHT - LEFT) * place) / (spells.length - 1);
  const y = (points: number) => BOTTOM - ((BOTTOM - TOP) * points) / top;
  const days = spells.map(({ until }) => dayOf(until));
  const told = spells.map(({ lost, deals, until }) =>
    t("losses.spell", { points: Math.round(lost), count: deals, day: fullDayOf(until) }),
  );
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={told.join(" ")}>
      {[0, top / 2, top].map((points) => (
        <g key={points}>
          <line x1={LEFT} x2={RIGHT} y1={y(points)} y2={y(points)} />
          <text x={LEFT - 7} y={y(points) + 4} text-anchor="end">
            {n(points)}
          </text>
        </g>
      ))}
      <text x={LEFT} y={HEIGHT - 3}>
        {days[0] !== days.at(-1) && isolate(days[0] as string)}
      </text>
      <text x={RIGHT} y={HEIGHT - 3} text-anchor="end">
        {isolate(days.at(-1) as string)}
      </text>
      <polyline points={spells.map(({ lost }, place) => `${x(place)},${y(lost)}`).join(" ")} />
      {spells.map(({ lost }, place) => (
        <circle key={place} cx={x(place)} cy={y(lost)} r="3.5">
          <title>{told[place]}</title>
        </circle>
      ))}
    </svg>
  );
}
