import { t } from "../i18n";
import type { Game } from "../rules/games";
import { gameName } from "../rules/words";
import { dayName } from "./attempts";

export function Heading({ game, day, streak }: { game: Game; day: string; streak: number }) {
  return (
    <header class="row wrapping day-heading">
      <h2>{gameName(game) + t("common.separator") + dayName(day)}</h2>
      {streak > 0 && <span class="badge">{t("daily.streak", { count: streak })}</span>}
    </header>
  );
}
