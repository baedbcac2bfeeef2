import { takerThenDoubling } from "../cards/contract";
import { isolate, listOf, n, t } from "../i18n";
import { clip, doubling, heightName } from "../i18n/words";
import { rulesName } from "../rules/words";
import { teamOf } from "../shared/seats";
import type { Seat, Team } from "../shared/types";
import type { Row } from "./rows";
import type { Entry, Names, Ruling } from "./types";

const SHORT_NAME = 16;

export const TEAMS: readonly Team[] = ["NS", "EW"];

export function otherTeam(team: Team): Team {
  return team === "NS" ? "EW" : "NS";
}

/** What a team is called: its own name if it has one, or else its players' names, or else its seats. */
export function sideName(names: Names, team: Team, most = Number.POSITIVE_INFINITY): string {
  const players = [...(team === "NS" ? "SN" : "EW")].flatMap((seat) => names[seat as Seat] ?? []);
  const [one, other] = players.map((name) => clip(name, most));
  return names[team] ?? (one && other ? t("sheet.pair", { one, other }) : (one ?? t(`team.${team}`)));
}

export function sideNames(names: Names): Record<Team, string> {
  const short = (team: Team) => isolate(sideName(names, team, SHORT_NAME));
  return { NS: short("NS"), EW: short("EW") };
}

export function dealerName(names: Names, seat: Seat): string {
  const team = names[teamOf(seat)];
  return names[seat] ?? t(`seat.${seat}`) + (team ? ` (${team})` : "");
}

export function splitBid(bid = ""): { height: string; strain: "" | "NT" | "AT" } {
  return { height: bid.replace(/[A-Z]+$/, ""), strain: bid.endsWith("NT") ? "NT" : bid.endsWith("AT") ? "AT" : "" };
}

export function bidName({ bid }: Entry): string {
  const { height, strain } = splitBid(bid);
  return heightName(height) + (strain && ` ${t(`strain.${strain}.short`)}`);
}

export function contractName(entry: Entry): string {
  return `${bidName(entry)} ${doubling(entry)}`.trim();
}

/** How a row's deal ended, or else why it has no score. */
export function outcomeOf({ entry, result, waiting }: Row): string {
  if (waiting?.refused) return t("sheet.row.refused");
  if (waiting) return t(waiting.entry ? "sheet.row.waiting" : "sheet.row.removed");
  if (!result) return t("sheet.row.unscored");
  return t(entry.takers ? (result.made ? "result.made" : "result.failed") : "result.passed_out");
}

export function termsOf({ rules, rules_name }: Ruling): string {
  return t("sheet.rules", { rules: rulesName(rules, rules_name), target: Number(rules.target) });
}

/** Everything in an entry, as one line of text. */
export function entryText(entry: Entry | null, names: Names): string {
  if (!entry) return t("sheet.removal");
  if (!entry.takers) return t("result.passed_out");
  const sides = sideNames(names);
  const part = (name: string, points: Entry["points"] = {}) => {
    const given = TEAMS.flatMap((team) => (points[team] === undefined ? [] : `${sides[team]} ${n(points[team])}`));
    return given.length ? [t("news.by", { name, words: listOf(given) })] : [];
  };
  return [
    t("contract.by", { bid: bidName(entry), name: takerThenDoubling(sides[entry.takers], entry) }),
    ...part(t("sheet.cards"), entry.points),
    ...(entry.swept ? [t("news.by", { name: t("line.sweep"), words: sides[entry.swept] })] : []),
    ...part(t("line.belote"), entry.belotes),
    ...part(t("line.announcements"), entry.announcements),
  ].join(t("common.separator"));
}
