// What both games share, in sentences. Each list holds only what is true of the rules given.
import { listOf, t } from "../i18n";
import type { Rules } from "../shared/types";
import { by, inForce, joined, said, say, when } from "./wording";

export function matchEnd(rules: Rules): string {
  if (rules.deals) return t("teach.deals", { count: Number(rules.deals) });
  return t("teach.target", { target: Number(rules.target) });
}

export function aim(rules: Rules): string[] {
  return said(
    t("teach.teams"),
    joined(t("teach.trick"), t("teach.trumps")),
    say(rules, "teach.aim"),
    joined(matchEnd(rules), when(inForce(rules, "win_needs_trick"), "teach.win_needs_trick")),
    by(rules, "tie"),
  );
}

export function playing(rules: Rules): string[] {
  return said(
    t("teach.lead"),
    when(inForce(rules, "generale_leads"), "teach.generale_leads"),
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
  const marked = inForce(rules, "bid_marks_belote") !== false;
  return said(
    joined(t("teach.belote"), by(rules, "belote")),
    joined(when(rules.no_trumps, "teach.belote_no_trumps"), when(rules.all_trumps, "teach.belote_all_trumps")),
    joined(by(rules, "belote_counts"), by(rules, "bid_marks_belote"), by(rules, "belote_doubled")),
    marked && by(rules, "belote_forfeit"),
  );
}

export function announcing(rules: Rules): string[] {
  if (!rules.announcements) return [];
  return said(
    t("teach.declare"),
    t("teach.combinations"),
    when(inForce(rules, "no_trumps_carres") === "aces-tens", "teach.no_trumps_carres"),
    joined(t("teach.best"), by(rules, "announcement_tie")),
    when(!rules.announce_beaten, "teach.beaten"),
    when(rules.swept_announcements === "lost", "teach.swept_announcements"),
  );
}

/** What all the tricks are marked as, and what a sweep is. */
export function wholes(rules: Rules): { pack: number; sweep: number } {
  return inForce(rules, "rounding") === false ? { pack: 162, sweep: 252 } : { pack: 160, sweep: 250 };
}

export function counting(rules: Rules): string {
  const extras = said(
    when(inForce(rules, "belote_counts"), "teach.its_belote"),
    when(rules.announcements, "teach.its_runs"),
  );
  return t("teach.count", { parts: listOf([t("teach.its_cards"), ...extras]) });
}
