import { withSign } from "../coach/Figure";
import { n, t } from "../i18n";
import type { Sent } from "../shared/types";

const [WIDTH, HEIGHT] = [320, 160];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, 296, 46, 138];
/** The fewest players whose bar reaches the top. */
const FULL_HEIGHT = 3;

interface Props {
  spread: Sent["Spread"];
  mine: number;
  expert: number | null;
}

/** A bar for each range of scores, with the player's own and the expert's marked above. */
export function Spread({ spread: { lowest, step, counts }, mine, expert }: Props) {
  const width = (RIGHT - LEFT) / counts.length;
  const x = (score: number) => LEFT + (width * (score - lowest)) / step;
  const y = (count: number) => BOTTOM - ((BOTTOM - TOP) * count) / Math.max(FULL_HEIGHT, ...counts);
  const bars = counts.map((count, place) => ({ count, low: lowest + place * step })).filter(({ count }) => count);
  const edges = [...counts, 0].map((_, place) => lowest + place * step);
  const every = Math.ceil(counts.length / 6);
  const inWords = bars.map(({ low, count }) => t("daily.bar", { low, high: low + step - 1, count }));
  const mark = (side: string, score: number, label: string, top: number) => (
    <g class={side}>
      <line x1={x(score)} x2={x(score)} y1={top + 3} y2={BOTTOM} />
      <text x={x(score)} y={top}>
        {label}
      </text>
    </g>
  );
  return (
    <section class="paper panel">
      <h2>{t("daily.spread")}</h2>
      <svg class="chart score-spread" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={inWords.join(". ")}>
        {bars.map(({ count, low }) => (
          <rect key={low} x={x(low) + 1} y={y(count)} width={width - 2} height={BOTTOM - y(count)} rx="2" />
        ))}
        {expert !== null && mark("them", expert, t("daily.expert"), 11)}
        {mark("us", mine, t("seat.you"), 26)}
        {bars.map(({ count, low }) => (
          <text key={low} x={x(low) + width / 2} y={y(count) - 4}>
            {n(count)}
          </text>
        ))}
        <line x1={LEFT} x2={RIGHT} y1={BOTTOM} y2={BOTTOM} />
        {edges
          .filter((edge) => edge % (every * step) === 0)
          .map((edge) => (
            <text key={edge} x={x(edge)} y={BOTTOM + 15}>
              {withSign(edge)}
            </text>
          ))}
      </svg>
    </section>
  );
}
