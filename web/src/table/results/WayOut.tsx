import { concoursPage } from "../../concours/online/AtLiveTable";
import { isDaily } from "../../daily/attempts";
import { type Key, t } from "../../i18n";
import { addressOf } from "../../shared/addresses";
import { myTables } from "../../shared/myTables";
import type { View } from "../../shared/types";
import { useTable } from "../context";

function destination(view: View): [string, Key] {
  const { review, share } = myTables.get()[view.id] ?? {};
  if (isDaily(view) && view.seat) return [`/daily/${view.id}`, "daily.results"];
  if (view.page.concours) return [concoursPage(view), "concours.back"];
  if (share) return [`/deal/${share}`, "friends.title"];
  return review ? [review, "retry.back"] : ["/", "common.home"];
}

/** Where a table leads at its end, if its hands were given or it is a concours's. */
export function WayOut() {
  const [address, label] = destination(useTable().view);
  return (
    <a class="button primary" href={addressOf(address)} data-go="out">
      {t(label)}
    </a>
  );
}
