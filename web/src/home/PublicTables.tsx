import { useEffect, useState } from "preact/hooks";
import { listOf, t } from "../i18n";
import { playerName } from "../i18n/words";
import { gameAndRulesName } from "../rules/words";
import { request } from "../shared/api";
import { SEATS } from "../shared/seats";
import type { Sent } from "../shared/types";

type Listing = Sent["ListingShape"];

const REFRESH_MS = 10_000;

export function PublicTables() {
  const [tables, setTables] = useState<Listing[]>([]);
  useEffect(() => {
    // A list that fails to refresh just stays as it is.
    const load = () => document.hidden || request<Listing[]>("GET", "/page/tables").then(setTables, () => {});
    const timer = setInterval(load, REFRESH_MS);
    load();
    return () => clearInterval(timer);
  }, []);
  if (!tables.length) return null;
  return (
    <section class="paper panel" aria-labelledby="public-tables">
      <h2 id="public-tables">{t("public.title")}</h2>
      <ul class="listing">
        {tables.map(({ id, rules, rules_name, seats }) => {
          const people = SEATS.filter((seat) => seats[seat] && !seats[seat].bot);
          const count = SEATS.filter((seat) => !seats[seat]).length;
          return (
            <li key={id}>
              <p>
                <strong>{listOf(people.map((seat) => playerName(seats, seat)))}</strong>
                <span class="help">
                  {[gameAndRulesName(rules, rules_name), t("public.free", { count })].join(t("common.separator"))}
                </span>
              </p>
              <a class={count ? "button primary" : "button"} href={`/t/${id}`}>
                {t(count ? "home.join" : "public.watch")}
              </a>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
