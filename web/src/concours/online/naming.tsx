import { t } from "../../i18n";
import { becomePlayer, changeProfile, me } from "../../players/me";
import { ownName } from "../../shared/fields";

/** Makes this browser a player, under the name that the table will show. */
export function becomeNamed(name: string): Promise<void> {
  return name.trim() === me.get()?.name ? becomePlayer() : changeProfile({ name });
}

export function OwnName({ name, onType }: { name: string; onType: (name: string) => void }) {
  return (
    <label class="stack label">
      {t("concours.enter.name.player")}
      <input {...ownName(name, onType)} name="player" required />
    </label>
  );
}
