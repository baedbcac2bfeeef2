import { t } from "../i18n";
import { fullDayOf } from "../i18n/dates";
import { Icon } from "../shared/Icon";
import type { Sent } from "../shared/types";

export function DuePuzzles({ puzzles, reviewing }: { puzzles: Sent["DuePuzzles"]; reviewing: boolean }) {
  const { due, next, returns_at } = puzzles;
  if (!due && !returns_at && !reviewing) return null;
  return (
    <section class="paper panel due-puzzles">
      <Icon name="bulb" />
      <h2>{due ? t("puzzles.due", { count: due }) : t("puzzles.none")}</h2>
      {next && (
        <a class="button primary" href={`/puzzle/${next}`}>
          {t("puzzles.solve")}
        </a>
      )}
      <p class="help">{returns_at ? t("puzzles.returns", { day: fullDayOf(returns_at) }) : t("puzzles.help")}</p>
    </section>
  );
}
