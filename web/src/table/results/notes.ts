// What a result means for the match, beyond its scores.
import { t } from "../../i18n";
import { shortName } from "../../i18n/words";
import type { ByTeam, Result, View } from "../../shared/types";
import { dealsOf } from "../length";
import { winnerOf } from "./headline";

/** Where a finished deal left the points of litiges: how many are still `held`, and whom it `released` some to. */
export interface Holding {
  held: number;
  released: ByTeam;
}

export function holdingOf({ held, page }: View): Holding {
  return { held, released: page.released };
}

/** Held points are won with a deal. They come without a winner only when no deal is left to win them in. */
export function howReleased(result: Result, { released }: Holding): "won" | "returned" | null {
  if (!released.NS && !released.EW) return null;
  return winnerOf(result) ? "won" : "returned";
}

function heldNote(view: View, result: Result): string | false {
  if (view.held) return t("held.waiting", { points: view.held });
  if (howReleased(result, holdingOf(view)) === "returned") return t("held.given_back");
  return result.held > 0 && t("held.lapsed");
}

function dealerNote({ dealer, seat, seats, page }: View): string | false {
  if (!dealer || page.next_dealer !== dealer) return false;
  return dealer === seat ? t("result.you_deal_again") : t("result.deals_again", { name: shortName(seats, dealer) });
}

/** Sentences on the deal just finished: who deals again, what is held, and why the match has not ended. */
export function matchNotes(view: View): string[] {
  const { result, page } = view;
  if (!result || page.given) return [];
  const count = dealsOf(view);
  return [
    !result.contract && page.played < count && t("result.not_counted", { count }),
    dealerNote(view),
    heldNote(view, result),
    page.plays_on && t(`plays_on.${page.plays_on}`, { target: Number(view.rules.target) }),
  ].filter((note): note is string => Boolean(note));
}
