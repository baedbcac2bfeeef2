import { t } from "../i18n";
import { dayOf } from "../i18n/dates";
import { nameOf } from "../i18n/words";
import { Face } from "../players/Face";
import type { Sent } from "../shared/types";
import { useBlockList } from "./blocks";

/** The players whom this one has blocked. With none, it shows nothing. */
export function Blocked() {
  const [blocked, change] = useBlockList<Sent["BlockedPlayer"]>("/page/me/blocks");
  if (!blocked.length) return null;
  return (
    <section class="paper panel" aria-labelledby="blocked">
      <h2 id="blocked">{t("block.title")}</h2>
      <p class="help">{t("block.help")}</p>
      <ul class="listing players">
        {blocked.map((player) => (
          <li key={player.id}>
            <span class="avatar them">
              <Face face={player.face} name={player.name} />
            </span>
            <p>
              <strong>{nameOf(player)}</strong>
              <span class="help">{dayOf(player.blocked_at)}</span>
            </p>
            <button type="button" class="button" onClick={() => change("DELETE", `/page/me/blocks/${player.id}`)}>
              {t("block.undo")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
