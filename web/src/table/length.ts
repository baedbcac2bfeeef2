// How far a match has gone: towards its target, or through the number of deals that the option `deals` fixes.
import { isDaily } from "../daily/attempts";
import { t } from "../i18n";
import type { Result, Rules, ScoreboardLine, View } from "../shared/types";

/** The total that wins, or null in a match of so many deals. */
export function targetOf(rules: Rules): number | null {
  return rules.deals ? null : Number(rules.target);
}

export function isOneDeal(view: View): boolean {
  return view.page.given && !isDaily(view) && !view.page.concours;
}

/** How many deals the match lasts, or 0 if it goes to a target. A table of one given deal plays no match. */
export function dealsOf(view: View): number {
  return isOneDeal(view) ? 0 : Number(view.rules.deals);
}

/** The number of the deal on the table among those that count. If passed out, a dealt one leaves it to the next. */
export function countedNow({ deal, phase, result, page }: View): number {
  if (page.given) return deal;
  const counted = phase !== "auction" && phase !== "play" && result?.contract;
  return page.played + (counted ? 0 : 1);
}

/** The number by which the scoreboard knows a finished deal, or null if it does not count. */
export function numberOf(view: View, lines: ScoreboardLine[], { deal, contract }: Result): number | null {
  if (!dealsOf(view) || view.page.given) return deal;
  return contract && lines.slice(0, deal).filter(({ result }) => result.contract).length;
}

export function dealName(view: View, number: number | null): string {
  const count = dealsOf(view);
  if (number === null) return t("result.passed_out");
  return t(!count ? "result.deal" : number > count ? "result.deciding" : "result.deal_of", { number, count });
}

export function nameOfDealNow(view: View): string {
  return dealName(view, dealsOf(view) ? countedNow(view) : view.deal);
}
