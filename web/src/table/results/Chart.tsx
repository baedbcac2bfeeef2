import { n, t } from "../../i18n";
import { sideOf, teamsFor } from "../../shared/seats";
import type { ScoreboardLine } from "../../shared/types";
import { useTable } from "../context";
import { dealsOf, targetOf } from "../length";

const [WIDTH, HEIGHT] = [320, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 310, 10, 136];

/** A chart of each side's total after each deal. The scoreboard gives the scores as text. */
export function Chart({ lines: all }: { lines: ScoreboardLine[] }) {
  const { view } = useTable();
  const target = targetOf(view.rules);
  const lines = dealsOf(view) ? all.filter(({ result }) => result.contract) : all;
  const totals = [{ NS: 0, EW: 0 }, ...lines.map((line) => line.totals)];
  const highest = Math.max(target ?? 1, ...totals.flatMap(({ NS, EW }) => [NS, EW]));
  const x = (deal: number) => LEFT + ((RIGHT - LEFT) * deal) / Math.max(1, lines.length);
  const y = (points: number) => BOTTOM - ((BOTTOM - TOP) * points) / highest;
  const gridLines = target && y(0) - y(target) > 40 ? [0, Math.round(target / 2), target] : [0, highest];
  const every = Math.ceil(lines.length / 12);
  return (
    <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={t("match.chart")}>
      {gridLines.map((points) => (
        <g key={points}>
          <line class={points === target ? "target" : undefined} x1={LEFT} x2={RIGHT} y1={y(points)} y2={y(points)} />
          <text x={LEFT - 6} y={y(points) + 4} text-anchor="end">
            {n(points)}
          </text>
        </g>
      ))}
      {lines.map(
        ({ serial }, before) =>
          (before + 1) % every === 0 && (
            <text key={serial} x={x(before + 1)} y={BOTTOM + 15} text-anchor="middle">
              {n(before + 1)}
            </text>
          ),
      )}
      <text x={(LEFT + RIGHT) / 2} y={HEIGHT - 3} text-anchor="middle">
        {t("heading.deal")}
      </text>
      {teamsFor(view.seat).map((team) => (
        <g key={team} class={sideOf(team, view.seat)}>
          <polyline points={totals.map((total, deal) => `${x(deal)},${y(total[team])}`).join(" ")} />
          <circle cx={x(lines.length)} cy={y(totals.at(-1)?.[team] ?? 0)} r="4" />
        </g>
      ))}
    </svg>
  );
}
