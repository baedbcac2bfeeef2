import { language, t } from "../i18n";
import { Face } from "../players/Face";
import type { Sent } from "../shared/types";
import { useBlockList } from "./blocks";
import { nameOf } from "./Entering";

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
              <span class="help">
                {new Date(1000 * player.blocked_at).toLocaleDateString(language(), { dateStyle: "long" })}
              </span>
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
