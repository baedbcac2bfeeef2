import { useEffect, useState } from "preact/hooks";
import { PHONE_MS } from "../concours/following";
import { isolate, n, t } from "../i18n";
import { teamName } from "../i18n/words";
import { storedHere } from "../offline/device";
import { playsLocally } from "../offline/mode";
import { useListed, usePlaces } from "../players/places";
import { linkToRoute } from "../shared/addresses";
import { useFetched, usePolled } from "../shared/fetched";
import { myTables } from "../shared/myTables";
import { sideOf, teamsFor } from "../shared/seats";
import { useValue } from "../shared/store";
import type { Sent } from "../shared/types";
import { rulesAndCompany, type Summary } from "./matches";

type Table = Sent["UnfinishedTable"];

/** A local table has only its id at first, since its score must wait for the engine. */
interface Awaiting {
  id: string;
  table?: Table;
}

/** The matches to go back to, the last visited first. Lessons, retries and the deals of the day are left out. */
export function useAwaiting(): Awaiting[] {
  const [unfinished, here] = [usePlaces()?.unfinished ?? [], usePlayingHere()];
  return useListed("tables").flatMap(([id]) => {
    const table = unfinished.find((table) => table.id === id);
    if (!table) return here.includes(id) && !myTables.get()[id]?.lesson ? { id } : [];
    return ["match", "quick", "concours", "duplicate"].includes(table.format) && isExpectedAt(table)
      ? { id, table }
      : [];
  });
}

/** The local tables whose match is under way. Finding them does not need the engine. */
export function usePlayingHere(): string[] {
  const [ids, setIds] = useState<string[]>([]);
  useEffect(() => {
    const note = (stored: { id: string; playing: boolean }[]) =>
      setIds(stored.flatMap(({ id, playing }) => (playing ? id : [])));
    if (playsLocally()) storedHere().then(note, () => {});
  }, [useValue(myTables)]);
  return ids;
}

/** Nobody expects a player who has left their seat to a bot, or the host of a lobby in which nobody has sat down. */
function isExpectedAt({ seat, names }: Table): boolean {
  return seat ? seat in names : Object.keys(names).length > 0;
}

export function Resume({ id, table, others, showOthers }: Awaiting & { others: number; showOthers: () => void }) {
  const [summary] = useFetched<Summary>(table ? null : `/page/tables/${id}/matches`, useValue(myTables)[id]?.visited);
  const [known, match] = [table ?? summary, table ?? summary?.matches[0]];
  const seat = known?.seat ?? null;
  return (
    <section class="paper awaiting" aria-label={t("home.awaiting")}>
      <p class="awaiting-score">
        {match?.deals
          ? teamsFor(seat).map((team) => (
              <span key={team} class={sideOf(team, seat)}>
                {teamName(team, seat)} <b>{n(match.totals[team])}</b>
              </span>
            ))
          : t(table ? "home.lobby" : "home.awaiting")}
      </p>
      <p class="help">{known ? rulesAndCompany(known) : t("connection.opening")}</p>
      <div class="row">
        <a class="button primary" {...linkToRoute(`/t/${id}`)}>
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
