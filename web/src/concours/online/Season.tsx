import { n, t } from "../../i18n";
import { nameOf } from "../../i18n/words";
import { useFetched } from "../../shared/fetched";
import type { Sent } from "../../shared/types";
import type { Concours } from "../types";

/** A weekly concours's players, over this week and those before. */
export function Season({ id, concours }: { id: string; concours: Concours }) {
  const [lines] = useFetched<Sent["SeasonLine"][]>(`/page/concours/${id}/season`, concours.over && concours.version);
  if (!lines?.length) return null;
  return (
    <section class="paper panel stack season">
      <h2>{t("online.season")}</h2>
      <table class="concours-table">
        <thead>
          <tr>
            {(
              ["concours.rank", "concours.players", "online.weeks", "concours.wins", "concours.hall.points"] as const
            ).map((key) => (
              <th key={key} scope="col">
                {t(key)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(({ name, rank = 0, played = 0, won = 0, points = 0 }, at) => (
            <tr key={at}>
              <th scope="row">{n(rank)}</th>
              <td>{nameOf({ name })}</td>
              <td>{n(played)}</td>
              <td>{n(won)}</td>
              <td>
                <b>{n(points)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="help">{t("online.season.help")}</p>
    </section>
  );
}
