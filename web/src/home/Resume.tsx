import { PHONE_MS } from "../concours/following";
import { isolate, n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { useListed, usePlaces } from "../players/places";
import { addressOf } from "../shared/addresses";
import { usePolled } from "../shared/fetched";
import { sideOf, teamsFor } from "../shared/seats";
import type { Sent } from "../shared/types";
import { rulesAndCompany } from "./matches";

type Table = Sent["UnfinishedTable"];

/** The matches to go back to, the last visited first. Lessons, retries and the deals of the day are left out. */
export function useAwaiting(): Table[] {
  const unfinished = usePlaces()?.unfinished ?? [];
  return useListed("tables")
    .flatMap(([id]) => unfinished.filter((table) => table.id === id))
    .filter((table) => ["match", "quick", "concours", "duplicate"].includes(table.format) && isExpectedAt(table));
}

/** Nobody expects a player who has left their seat to a bot, or the host of a lobby in which nobody has sat down. */
function isExpectedAt({ seat, names }: Table): boolean {
  return seat ? seat in names : Object.keys(names).length > 0;
}

export function Resume({ table, others, showOthers }: { table: Table; others: number; showOthers: () => void }) {
  const { id, seat, deals, totals } = table;
  return (
    <section class="paper awaiting" aria-label={t("home.awaiting")}>
      <p class="awaiting-score">
        {deals
          ? teamsFor(seat).map((team) => (
              <span key={team} class={sideOf(team, seat)}>
                {teamName(team, seat)} <b>{n(totals[team])}</b>
              </span>
            ))
          : t("home.lobby")}
      </p>
      <p class="help">{rulesAndCompany(table)}</p>
      <div class="row">
        <a class="button primary" href={addressOf(`/t/${id}`)}>
          {t("matches.resume")}
        </a>
        {others > 0 && (
          <button type="button" class="button" onClick={showOthers}>
            {t("home.others", { count: others })}
          </button>
        )}
      </div>
    </section>
  );
}

/** The table at which a concours expects the player now. Only someone who is entered in one asks. */
export function useTableCall(): Sent["TableCall"] | null {
  return usePolled(usePlaces()?.in_concours ? "/page/me/concours-call" : null, PHONE_MS);
}

export function Called({ call }: { call: Sent["TableCall"] }) {
  return (
    <section class="paper awaiting" aria-label={t("home.awaiting")}>
      <p class="awaiting-score" role="alert">
        {t("online.called")}
      </p>
      <p class="help">{isolate(call.name)}</p>
      <div class="row">
        <a class="button primary" href={`/t/${call.table}`} data-go="called">
          {t("online.to_table")}
        </a>
      </div>
    </section>
  );
}
