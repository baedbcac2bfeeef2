// Concours as other pages list them.
import { ListDialog } from "../../home/ListDialog";
import { isolate, t } from "../../i18n";
import type { Game } from "../../rules/games";
import { gameName } from "../../rules/words";
import { useFetched } from "../../shared/fetched";
import type { Sent } from "../../shared/types";
import { startText } from "./Schedule";

function Row({ name, notes, address }: { name: string; notes: (string | false)[]; address: string }) {
  return (
    <li>
      <p>
        <strong>{isolate(name)}</strong>
        <span class="help">{notes.filter(Boolean).join(t("common.separator"))}</span>
      </p>
      <a class="button" href={address}>
        {t("desk.open")} <span class="unseen">{name}</span>
      </a>
    </li>
  );
}

export function PublicConcours({ listed, onClose }: { listed: Sent["ListedConcours"][]; onClose: () => void }) {
  const rows = listed.map(({ id, name, game, starts_at, teams, duplicate, weekly }) => {
    const notes = [
      startText(starts_at),
      gameName(game as Game),
      duplicate && t("online.duplicate"),
      weekly && t("online.weekly"),
      t("online.entries", { count: teams }),
    ];
    return <Row key={id} name={name} notes={notes} address={`/concours/${id}`} />;
  });
  return <ListDialog title={t("online.public")} rows={rows} onClose={onClose} />;
}

/** The online concours that this browser's player has entered. */
export function EnteredConcours() {
  const [entered] = useFetched<Sent["PlayersConcours"][]>("/page/me/concours");
  if (!entered?.length) return null;
  return (
    <section class="paper panel entered-concours">
      <h2>{t("desk.mine")}</h2>
      <ul class="listing my-concours">
        {entered.map(({ id, name, team, over, placing, field }) => {
          const rank = over && placing && t("online.ranked", { rank: placing.rank ?? 0, count: field });
          const notes = [isolate(team), rank || (!over && t("online.not_over"))];
          return <Row key={id} name={name} notes={notes} address={`/concours/${id}${over ? "" : "/team"}`} />;
        })}
      </ul>
    </section>
  );
}
