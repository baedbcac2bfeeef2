// A concours in the reader's words.
import { isolate, language, listOf, t } from "../i18n";
import { matchLength, playedRulesName } from "../rules/words";
import type { Concours, Round } from "./types";

export function teamName({ teams }: Concours, team: number): string {
  return teams[team - 1]?.name ?? "";
}

/** One team, or the two partners of a mêlée. */
export function sideName(concours: Concours, side: number[]): string {
  return listOf(side.map((team) => isolate(teamName(concours, team))));
}

/** Equal scores are half a win. */
export function winsText(wins: number): string {
  return wins.toLocaleString(language());
}

/** Duplicate's points have fractions, and may be below zero. */
export function pointsText(points: number, signed = false): string {
  return points.toLocaleString(language(), { useGrouping: false, signDisplay: signed ? "exceptZero" : "auto" });
}

/** The stage of a knock-out that has so many teams left. With one or none, only the consolante is still playing. */
export function stageName(left: number): string {
  if (left < 2) return t("concours.consolante");
  if (left === 2) return t("concours.final");
  if (left <= 4) return t("concours.semi_finals");
  return t(left <= 8 ? "concours.quarter_finals" : "concours.knockout");
}

/** Rounds count from 1. */
export function roundName({ rounds }: Concours, number: number): string {
  const round = rounds[number - 1];
  return round?.knockout ? stageName(round.groups[0]?.length ?? 0) : t("concours.round", { number });
}

/** Who sits out. The winner of a knock-out is left out while the other knock-out goes on. */
export function byesOf({ byes, knockout, groups }: Round): number[] {
  return byes.filter((team) => !(knockout && groups.some((group) => group.length === 1 && group[0] === team)));
}

export function groupName(round: Round, group: number): string {
  if (!round.knockout) return t("concours.pool", { number: group + 1 });
  return group ? t("concours.consolante") : stageName(round.groups[0]?.length ?? 0);
}

/** The pool or the knock-out that a team is in, where the round has several. */
export function groupOf(round: Round, team = 0): string | undefined {
  const group = round.groups.findIndex((teams) => teams.includes(team));
  return group >= 0 && round.groups.length > 1 ? groupName(round, group) : undefined;
}

/** What is played at a team's table: the round, and its pool. In the finals, only its own knock-out says that. */
export function gameTitle(concours: Concours, number: number, team?: number): string {
  const round = concours.rounds[number - 1];
  const [name, group] = [roundName(concours, number), round && groupOf(round, team)];
  if (!group) return name;
  return round?.knockout ? group : name + t("common.separator") + group;
}

/** The rules and the format, in a line. */
export function termsOf(concours: Pick<Concours, "rules" | "plan">): string {
  return playedRulesName(concours.rules) + t("common.separator") + planText(concours);
}

export function planText({ rules, plan }: Pick<Concours, "rules" | "plan">): string {
  return [
    plan.online && t(plan.online.duplicate ? "online.terms.duplicate" : "online.where.online"),
    plan.online?.weekly && t("online.weekly"),
    plan.melee && t("concours.terms.melee"),
    t(`concours.terms.${plan.pairing ?? "standings"}`, { count: plan.rounds ?? 0 }),
    matchLength(rules),
    plan.minutes && t("concours.terms.minutes", { minutes: plan.minutes }),
    t(`concours.terms.${plan.ranking ?? "points"}`),
    plan.cap && t("concours.terms.cap", { points: plan.cap }),
    plan.finals && t("concours.terms.finals", { count: plan.finals }),
    plan.consolante && t("concours.consolante"),
  ]
    .filter(Boolean)
    .join(t("common.separator"));
}

export function entriesText({ teams, plan }: Concours): string {
  const count = teams.filter(({ withdrawn }) => !withdrawn).length;
  return t(plan.melee ? "concours.entered.players" : "concours.entered.teams", { count });
}

/** Whether a table of the last round is still out. */
export function isPlaying({ rounds }: Concours): boolean {
  return rounds.at(-1)?.tables.some(({ state }) => state !== "in") ?? false;
}
