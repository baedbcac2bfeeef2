import { n, t } from "../i18n";
import { rankedLists } from "./pools";
import type { Concours } from "./types";
import { pointsText, sideName, winsText } from "./words";

interface Props {
  concours: Concours;
  /** Which teams to show. By default, all. */
  wanted?: (team: number) => boolean;
}

export function Standings({ concours, wanted = () => true }: Props) {
  // In duplicate, what a team concedes is only its points with the other sign.
  const duplicate = concours.plan.online?.duplicate;
  // A team is found with its whole pool.
  const lists = rankedLists(concours).filter(({ placings }) => placings.some(({ team }) => wanted(team)));
  return (
    <table class="concours-table concours-standings" data-ranking={concours.plan.ranking}>
      <thead>
        <tr>
          <th scope="col">{t("concours.rank")}</th>
          <th scope="col">{t(concours.plan.melee ? "concours.players" : "concours.teams")}</th>
          <th scope="col">{t("concours.wins")}</th>
          <th scope="col">{t(duplicate ? "concours.hall.points" : "concours.points")}</th>
          {!duplicate && <th scope="col">{t("concours.conceded")}</th>}
        </tr>
      </thead>
      {lists.map(({ pool, placings }) => (
        <tbody key={pool}>
          {pool && (
            <tr>
              <th scope="rowgroup" colSpan={duplicate ? 4 : 5}>
                {pool}
              </th>
            </tr>
          )}
          {placings
            .filter(({ team }) => pool || wanted(team))
            .map(({ team, rank = 0, wins = 0, points = 0, conceded = 0 }) => (
              <tr key={team}>
                <th scope="row">{n(rank)}</th>
                <td>
                  {sideName(concours, [team])}
                  {concours.teams[team - 1]?.withdrawn && <span class="help">{t("concours.withdrawn")}</span>}
                </td>
                <td class="wins">{winsText(wins)}</td>
                <td class="points">{pointsText(points)}</td>
                {!duplicate && <td>{n(conceded)}</td>}
              </tr>
            ))}
        </tbody>
      ))}
    </table>
  );
}
