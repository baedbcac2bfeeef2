import { cardOf } from "../cards/notation";
import type { Step } from "../coach/types";
import { n, t } from "../i18n";
import { sideOf, teamOf } from "../shared/seats";
import type { Seat } from "../shared/types";
import { useReview } from "./context";
import { homeOf } from "./reader";

const [WIDTH, HEIGHT] = [340, 96];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 334, 7, 80];
const [ALL_POINTS, CARDS] = [162, 32];

interface Props {
  /** Empty until the coach has finished. The frame is drawn even so, or the page would shift when it has. */
  steps: Step[];
  step: number;
  taker: Seat;
  go: (step: number) => void;
}

/** A chart of the points that the takers would end with under best play, after the calls and after each card. */
export function Prospects({ steps, step, taker, go }: Props) {
  const home = homeOf(useReview());
  const points = steps.flatMap(({ action, prospect, judgement }, place) =>
    prospect && action !== "declare" ? { ...prospect, step: place + 1, judged: cardOf(action) && judgement } : [],
  );
  const at = points.filter((point) => point.step <= step).length - 1;
  const shown = points[Math.max(0, at)];
  const gap = (RIGHT - LEFT) / CARDS;
  const x = (card: number) => LEFT + gap * card;
  const y = (value: number) => BOTTOM - ((BOTTOM - TOP) * value) / ALL_POINTS;
  const ending = shown?.litige ? "review.would_tie" : shown?.made ? "review.would_make" : "review.would_fail";
  const outlook = shown ? t(ending, { points: shown.points }) : "…";
  const side = ({ made, litige }: { made: boolean; litige?: boolean }) =>
    litige ? "level" : (sideOf(teamOf(taker), home) === "us") === made ? "us" : "them";
  return (
    <figure class="prospects paper panel">
      <figcaption>
        <span class="help">{t("review.prospects")}</span>
        <strong class={`who ${shown ? side(shown) : "level"}`}>{outlook}</strong>
      </figcaption>
      <div dir="ltr">
        <input
          type="range"
          max={CARDS}
          disabled={!shown}
          value={Math.max(0, at)}
          aria-label={t("review.prospects")}
          aria-valuetext={outlook}
          onInput={({ currentTarget }) => go(points[currentTarget.valueAsNumber]?.step ?? step)}
        />
        <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
          {points.slice(1).map((point, card) => (
            <path
              key={point.step}
              class={`area ${side(point)}`}
              d={`M${x(card)} ${BOTTOM}V${y(points[card]?.points ?? 0)}L${x(card + 1)} ${y(point.points)}V${BOTTOM}z`}
            />
          ))}
          {[0, ALL_POINTS / 2, ALL_POINTS].map((gridLine) => (
            <g key={gridLine}>
              <line x1={LEFT} x2={RIGHT} y1={y(gridLine)} y2={y(gridLine)} />
              <text x={LEFT - 4} y={y(gridLine) + 3} text-anchor="end">
                {n(gridLine)}
              </text>
            </g>
          ))}
          {[1, 2, 3, 4, 5, 6, 7, 8].map((trick) => (
            <g key={trick}>
              <line x1={x(4 * trick)} x2={x(4 * trick)} y1={TOP} y2={BOTTOM} />
              <text x={x(4 * trick - 2)} y={HEIGHT - 4} text-anchor="middle">
                {n(trick)}
              </text>
            </g>
          ))}
          <polyline points={points.map((point, card) => `${x(card)},${y(point.points)}`).join(" ")} />
          {at >= 0 && <line class="cursor" x1={x(at)} x2={x(at)} y1={TOP - 4} y2={BOTTOM + 3} />}
          {points.map(
            ({ judged, ...point }, card) =>
              judged &&
              judged.verdict !== "sound" && (
                <circle key={point.step} class={judged.verdict} cx={x(card)} cy={y(point.points)} r="4" />
              ),
          )}
        </svg>
      </div>
    </figure>
  );
}
