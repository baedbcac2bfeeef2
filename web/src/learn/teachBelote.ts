// Classic Belote in sentences: its deal, its take and its score.
import { listOf, t } from "../i18n";
import type { Rules } from "../shared/types";
import { counting, wholes } from "./teaching";
import { by, extraStrains, joined, packets, said, when } from "./wording";

export function dealing(rules: Rules): string[] {
  return said(by(rules, "shuffle"), t("teach.five", { packets: packets(rules) }), t("teach.rest"));
}

export function taking(rules: Rules): string[] {
  const extra = extraStrains(rules);
  const ranks = listOf([t("teach.a_suit"), ...extra]);
  return said(
    joined(t("teach.first_round"), when(rules.jack_forced, "teach.jack_forced")),
    t("teach.second_round"),
    when(extra.length, "teach.other_takes", { strains: listOf(extra) }),
    extra.length ? t("teach.take_higher", { ranks }) : t("teach.take_settles"),
    by(rules, "redeal"),
  );
}

export function whenToTake(rules: Rules): string[] {
  return said(
    t("teach.judge_six"),
    joined(t("teach.judge_trumps"), when(rules.belote !== "none" && rules.belote_counts, "teach.judge_belote")),
    t("teach.judge_risk"),
  );
}

export function scoring(rules: Rules): string[] {
  const { pack, sweep } = wholes(rules);
  return said(
    counting(rules),
    joined(t("teach.take_made"), by(rules, "litige")),
    t("teach.take_marks", { pack }),
    by(rules, "round_five"),
    when(rules.announcements, "teach.announcements_marked"),
    rules.unbid_capot !== "none" && by(rules, "unbid_capot", { sweep }),
  );
}

export function litige(rules: Rules): string[] {
  if (rules.litige !== "held") return [];
  return said(
    joined(t("teach.held"), when(rules.belote !== "none", "teach.held_belote")),
    t("teach.held_won"),
    joined(
      t(rules.deals ? "teach.held_returned" : "teach.held_lost"),
      when(rules.tie === "last-deal", "teach.held_tie"),
    ),
  );
}
