import { n, t } from "../i18n";
import type { Concours } from "./types";
import { sideName } from "./words";

/** Ties could put any number of teams on the podium. The standings have the rest. */
const MOST_SHOWN = 5;

export function Podium({ concours }: { concours: Concours }) {
  const best = concours.standings.filter(({ rank = 0 }) => rank <= 3).slice(0, MOST_SHOWN);
  const last = concours.rounds.at(-1);
  const consolante = (last?.knockout && last.groups[1]) || [];
  const consoled = concours.standings.find(({ team }) => consolante.includes(team));
  return (
    <div class="podium">
      <ol aria-label={t("concours.podium")}>
        {best.map(({ team, rank = 0 }) => (
          <li key={team} data-rank={rank}>
            <strong>{n(rank)}</strong> <span>{sideName(concours, [team])}</span>
          </li>
        ))}
      </ol>
      {consoled && <p>{t("concours.consoled", { name: sideName(concours, [consoled.team]) })}</p>}
    </div>
  );
}
