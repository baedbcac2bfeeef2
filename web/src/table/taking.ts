// How Belote's take is spoken of. What may be said comes from the server.
import { rankOf } from "../cards/notation";
import { t } from "../i18n";
import { shortName } from "../i18n/words";
import type { Call, Seat, View } from "../shared/types";

/** Whether all four have passed the turned suit. */
export function isSecondRound(calls: Call[]): boolean {
  return calls.length >= 4 && calls.slice(0, 4).every(({ action }) => action === "pass");
}

/** Whether this deal's first speaker was not allowed to pass. */
export function isJackForced({ rules, turned }: View): boolean {
  return Boolean(rules.jack_forced && turned && rankOf(turned) === "J");
}

/** What the calls before the play are called in this table's game. */
export function callingName({ rules }: View): string {
  return t(rules.game === "belote" ? "take.title" : "auction.title");
}

export function turnedGoesTo({ seat, seats }: View, taker: Seat): string {
  return taker === seat ? t("take.goes_to_you") : t("take.goes_to", { name: shortName(seats, taker) });
}

/** Who got the turned card. Nobody has until the trumps are settled. */
export function whoGotTurned(view: View): string | null {
  return view.turned && view.contract && view.phase !== "auction" ? turnedGoesTo(view, view.contract.taker) : null;
}
