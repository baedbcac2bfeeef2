import { listOf, t } from "../../i18n";
import { shortName } from "../../i18n/words";
import { SEATS } from "../../shared/seats";
import type { View } from "../../shared/types";

/** Whom the next deal is waiting for. */
export function awaitedText(view: View): string {
  if (view.phase === "shuffle" && view.page.next_dealer) {
    return t("result.choosing", { name: shortName(view.seats, view.page.next_dealer) });
  }
  const awaited = SEATS.filter((seat) => {
    const sitter = view.seats[seat];
    return sitter && !sitter.ready && !sitter.stand_in && !(view.phase === "over" && sitter.away_since);
  });
  if (!awaited.length) return t("result.dealing");
  return t("result.waiting", { names: listOf(awaited.map((seat) => shortName(view.seats, seat))) });
}
