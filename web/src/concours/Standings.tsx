import { n, t } from "../i18n";
import type { Concours } from "./types";
import { sideName, winsText } from "./words";

interface Props {
  concours: Concours;
  /** Which teams to show. By default, all. */
  wanted?: (team: number) => boolean;
}

export function Standings({ concours, wanted = () => true }: Props) {
  return (
    <table class="concours-table concours-standings" data-ranking={concours.plan.ranking}>
      <thead>
        <tr>
          <th scope="col">{t("concours.rank")}</th>
          <th scope="col">{t(concours.plan.melee ? "concours.players" : "concours.teams")}</th>
          <th scope="col">{t("concours.wins")}</th>
          <th scope="col">{t("concours.points")}</th>
          <th scope="col">{t("concours.conceded")}</th>
        </tr>
      </thead>
      <tbody>
        {concours.standings
          .filter(({ team }) => wanted(team))
          .map(({ team, rank = 0, wins = 0, points = 0, conceded = 0 }) => (
            <tr key={team}>
              <th scope="row">{n(rank)}</th>
              <td>
                {sideName(concours, [team])}
                {concours.teams[team - 1]?.withdrawn && <span class="help">{t("concours.withdrawn")}</span>}
              </td>
              <td class="wins">{winsText(wins)}</td>
              <td class="points">{n(points)}</td>
              <td>{n(conceded)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
