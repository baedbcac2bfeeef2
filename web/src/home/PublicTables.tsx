import { listOf, t } from "../i18n";
import { playerName } from "../i18n/words";
import { gameAndRulesName } from "../rules/words";
import { SEATS } from "../shared/seats";
import type { Sent } from "../shared/types";
import { ListDialog } from "./ListDialog";

type Listing = Sent["ListingShape"];

export function PublicTables({ tables, onClose }: { tables: Listing[]; onClose: () => void }) {
  const rows = tables.map((table) => <PublicTable key={table.id} {...table} />);
  return <ListDialog title={t("public.title")} rows={rows} onClose={onClose} />;
}

function PublicTable({ id, rules, rules_name, seats }: Listing) {
  const people = SEATS.filter((seat) => seats[seat] && !seats[seat].bot);
  const count = SEATS.filter((seat) => !seats[seat]).length;
  return (
    <li>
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
}
