// Coinche in sentences: its deal, its auction and its score.
import { listOf, t } from "../i18n";
import type { Rules } from "../shared/types";
import { counting, wholes } from "./teaching";
import { by, extraStrains, inForce, joined, packets, said, when } from "./wording";

export function dealing(rules: Rules): string[] {
  return said(by(rules, "shuffle"), by(rules, "two_stage", { packets: packets(rules) }));
}

export function bidding(rules: Rules): string[] {
  const extra = extraStrains(rules);
  const strains = [...(["C", "D", "H", "S"] as const).map((suit) => t(`strain.${suit}`)), ...extra];
  return said(
    t("teach.speak"),
    rules.max_bid === 80 ? t("teach.only_80") : t("teach.heights", { max: Number(rules.max_bid) }),
    when(extra.length, "teach.strains", { strains: listOf(extra) }),
    when(rules.generale, "teach.generale", { points: Number(rules.generale_points) }),
    by(rules, "ranked_suits", { strains: listOf(strains) }),
    joined(t("teach.auction_ends"), by(rules, "redeal")),
  );
}

export function coinching(rules: Rules): string[] {
  const top = listOf(said(t("call.capot"), when(rules.generale, "call.generale")));
  const highest = t(rules.generale ? "call.generale" : "call.capot");
  return said(
    t("teach.coinche", { factor: Number(rules.surcoinche_factor) }),
    by(rules, "coinche"),
    rules.capot_coinche === "no" ? t("teach.top_safe", { top, highest }) : t("teach.top_coinched", { top }),
  );
}

export function scoring(rules: Rules): string[] {
  const { pack, sweep } = wholes(rules);
  const marksCards = rules.scoring !== "bid";
  const doubled = (what: unknown) =>
    t(what === "cards" ? "teach.the_cards" : marksCards && what === "total" ? "teach.the_total" : "teach.the_stake");
  const stake = Number(rules.capot_points);
  const [made, failed] = marksCards ? [sweep, rules.failed_capot === 500 ? sweep : pack] : [0, 0];
  return said(
    counting(rules),
    joined(by(rules, "extra_two"), when(inForce(rules, "must_outscore"), "teach.must_outscore")),
    by(rules, "scoring", { pack }),
    by(rules, "round_five"),
    when(marksCards && rules.announcements, "teach.announcements_marked"),
    t("teach.capot", { stake, made: stake + made, failed: stake + failed }),
    rules.unbid_capot !== "none" && by(rules, "unbid_capot", { sweep }),
    t("teach.doubles", { what: doubled(rules.scoring === "points" ? "total" : inForce(rules, "coinche_doubles")) }),
    when(rules.capot_coinche !== "no", "teach.capot_doubles", { what: doubled(rules.capot_coinche) }),
    when(inForce(rules, "coinched_takes_all"), marksCards ? "teach.takes_all" : "teach.takes_belote", { pack }),
  );
}
