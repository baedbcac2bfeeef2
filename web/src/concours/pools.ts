import { t } from "../i18n";
import type { Concours, Placing } from "./types";
import { groupName } from "./words";

export interface Ranked {
  /** Null for the one list of everyone. */
  pool: string | null;
  placings: Placing[];
}

/** The standings as every page shows them. While pools lead to finals they go by pool, which decides who goes on. */
export function rankedLists({ rounds, plan, over, standings }: Concours): Ranked[] {
  const last = rounds.at(-1);
  if (!last || last.knockout || last.groups.length < 2 || !plan.finals || over) {
    return [{ pool: null, placings: standings }];
  }
  const among = (wanted: (team: number) => boolean) => rerank(standings.filter(({ team }) => wanted(team)));
  const pooled = new Set(last.groups.flat());
  return [
    ...last.groups.map((pool, at) => ({ pool: groupName(last, at), placings: among((team) => pool.includes(team)) })),
    { pool: t("concours.no_pool"), placings: among((team) => !pooled.has(team)) },
  ].filter(({ placings }) => placings.length);
}

/** Teams that share a rank among all share one here too. */
function rerank(placings: Placing[]): Placing[] {
  return placings.map((placing) => ({ ...placing, rank: 1 + placings.findIndex(({ rank }) => rank === placing.rank) }));
}
