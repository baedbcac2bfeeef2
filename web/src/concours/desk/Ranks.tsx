import { t } from "../../i18n";
import { useFinder } from "../finder";
import { Podium } from "../Podium";
import { rankedLists } from "../pools";
import { Standings } from "../Standings";
import { SCREENFUL, useDesk } from "./context";

export function Ranks() {
  const { concours } = useDesk();
  const { finder, wanted } = useFinder(concours, SCREENFUL);
  const last = concours.rounds.at(-1);
  return (
    <>
      {concours.over && <Podium concours={concours} />}
      {last?.knockout && <p class="help">{t("desk.ranks.finals")}</p>}
      {rankedLists(concours).length > 1 && <p>{t("desk.ranks.pools", { count: concours.plan.finals ?? 0 })}</p>}
      {finder}
      <Standings concours={concours} wanted={wanted} />
    </>
  );
}
