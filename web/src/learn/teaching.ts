// The rules in sentences. Each list holds only what is true of the rules given.
import { type Key, listOf, t, tCode } from "../i18n";
import { valueName } from "../rules/words";
import { setup } from "../shared/setup";
import type { Option, Rules } from "../shared/types";

type Said = string | false | undefined;

const said = (...sentences: Said[]) => sentences.filter((sentence): sentence is string => Boolean(sentence));
const when = (condition: unknown, key: Key, params = {}): Said => Boolean(condition) && t(key, params);
const by = (rules: Rules, option: string, params = {}) => tCode("teach", `${option}.${rules[option]}`, params);

function extraStrains(rules: Rules): string[] {
  return said(when(rules.no_trumps, "strain.NT"), when(rules.all_trumps, "strain.AT"));
}

export function aim(rules: Rules): string[] {
  return [
    t("teach.teams"),
    `${t("teach.trick")} ${t("teach.trumps")}`,
    t("teach.aim"),
    t("teach.target", { target: Number(rules.target) }),
    by(rules, "tie"),
  ];
}

export function dealing(rules: Rules): string[] {
  const packets = valueName(setup.options.find(({ name }) => name === "packets") as Option, rules.packets);
  return [by(rules, "shuffle"), by(rules, "two_stage", { packets })];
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
    t("teach.auction_ends"),
  );
}

export function coinching(rules: Rules): string[] {
  const top = listOf(said(t("call.capot"), when(rules.generale, "call.generale")));
  const highest = t(rules.generale ? "call.generale" : "call.capot");
  return [
    t("teach.coinche", { factor: Number(rules.surcoinche_factor) }),
    by(rules, "coinche"),
    rules.capot_coinche === "no" ? t("teach.top_safe", { top, highest }) : t("teach.top_coinched", { top }),
  ];
}

export function playing(rules: Rules): string[] {
  return said(
    t("teach.lead"),
    when(rules.generale && rules.generale_leads, "teach.generale_leads"),
    t("teach.follow"),
    by(rules, "raise_over_partner"),
    t("teach.void"),
    by(rules, "undertrump"),
    when(rules.no_trumps, "teach.no_trumps"),
    when(rules.all_trumps, "teach.all_trumps"),
  );
}

export function belote(rules: Rules): string[] {
  if (rules.belote === "none") return [];
  return said(
    `${t("teach.belote")} ${by(rules, "belote")}`,
    when(rules.no_trumps, "teach.belote_no_trumps"),
    when(rules.all_trumps, "teach.belote_all_trumps"),
    rules.scoring === "bid" ? t("teach.belote_counts") : by(rules, "belote_forfeit"),
  );
}

export function announcing(rules: Rules): string[] {
  if (!rules.announcements) return [];
  return said(
    t("teach.declare"),
    t("teach.combinations"),
    `${t("teach.best")} ${by(rules, "announcement_tie")}`,
    when(!rules.announce_beaten, "teach.beaten"),
  );
}

export function scoring(rules: Rules): string[] {
  const [pack, sweep] = rules.rounding ? [160, 250] : [162, 252];
  const marksCards = rules.scoring !== "bid";
  const extras = said(when(rules.belote !== "none", "teach.its_belote"), when(rules.announcements, "teach.its_runs"));
  const doubled = (what: unknown) => t(marksCards && what === "total" ? "teach.the_total" : "teach.the_stake");
  const failedCapot = 250 + (marksCards ? (rules.failed_capot === 500 ? sweep : pack) : 0);
  return said(
    t("teach.count", { parts: listOf([t("teach.its_cards"), ...extras]) }),
    [by(rules, "extra_two"), ...said(when(rules.must_outscore, "teach.must_outscore"))].join(" "),
    by(rules, "scoring", { pack }),
    when(marksCards && rules.rounding, "teach.rounding"),
    when(marksCards && rules.announcements, "teach.announcements_marked"),
    t("teach.capot", { made: 250 + (marksCards ? sweep : 0), failed: failedCapot }),
    rules.unbid_capot !== "none" && by(rules, "unbid_capot", { sweep }),
    t("teach.doubles", { what: doubled(rules.scoring === "points" ? "total" : rules.coinche_doubles) }),
    when(rules.capot_coinche !== "no", "teach.capot_doubles", { what: doubled(rules.capot_coinche) }),
    when(marksCards && rules.coinched_takes_all, "teach.takes_all", { pack }),
  );
}
