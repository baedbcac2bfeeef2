import { t } from "../../i18n";
import { useFinder } from "../finder";
import { Podium } from "../Podium";
import { Standings } from "../Standings";
import { groupName } from "../words";
import { SCREENFUL, useDesk } from "./context";

/** The standings. While pools lead to finals they are shown by pool, since that is what decides who goes on. */
export function Ranks() {
  const { concours } = useDesk();
  const { finder, wanted } = useFinder(concours, SCREENFUL);
  const last = concours.rounds.at(-1);
  if (last && !last.knockout && last.groups.length > 1 && concours.plan.finals && !concours.over)
    return (
      <>
        <p>{t("desk.ranks.pools", { count: concours.plan.finals })}</p>
        {finder}
        {last.groups.map(
          (pool, at) =>
            pool.some(wanted) && (
              <section key={at}>
                <h2>{groupName(last, at)}</h2>
                <Standings concours={concours} wanted={(team) => pool.includes(team)} />
              </section>
            ),
        )}
      </>
    );
  return (
    <>
      {concours.over && <Podium concours={concours} />}
      {last?.knockout && <p class="help">{t("desk.ranks.finals")}</p>}
      {finder}
      <Standings concours={concours} wanted={wanted} />
    </>
  );
}
