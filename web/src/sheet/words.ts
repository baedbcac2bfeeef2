import { outcomeName, takerThenDoubling } from "../cards/contract";
import { isolate, listOf, n, t } from "../i18n";
import { clip, doubling, heightName } from "../i18n/words";
import { rulesName } from "../rules/words";
import { teamOf } from "../shared/seats";
import type { Rules, Seat, Strain, Team } from "../shared/types";
import type { Row } from "./rows";
import type { Entry, Names, Penalty, Ruling } from "./types";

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

/** A take's height is "take". The strain is empty if nobody said which suit it was. */
export function splitBid(bid = ""): { height: string; strain: Strain | "" } {
  const height = bid.replace(/[A-Z]+$/, "");
  return { height: bid && !height ? "take" : height, strain: bid.slice(height.length) as Strain | "" };
}

export function bidName({ bid }: Entry): string {
  const { height, strain } = splitBid(bid);
  const trumps = strain === "NT" || strain === "AT" ? t(`strain.${strain}.short`) : strain && t(`strain.${strain}`);
  return `${heightName(height)} ${trumps}`.trim();
}

export function contractName(entry: Entry): string {
  return `${bidName(entry)} ${doubling(entry)}`.trim();
}

export function countsAs({ as_deal }: Penalty): string {
  return t(as_deal ? "sheet.penalty.as_deal" : "sheet.penalty.no_deal");
}

export function rowName({ entry, deal, numbered }: Row): string {
  if (numbered) return t("result.deal", { number: deal });
  return t("sheet.row.before", { name: t(entry.penalty ? "sheet.penalty" : "result.passed_out"), number: deal });
}

/** What a row does with held points: it may leave some, and it may hand some out. */
export function heldNotes({ entry, result, released }: Row): string[] {
  const points = released ? released.NS + released.EW : 0;
  const won = entry.penalty ? entry.penalty.as_deal : result?.contract && result.verdict !== "litige";
  return [
    ...(result?.held ? [t("sheet.held.left", { points: result.held })] : []),
    ...(points ? [t(won ? "sheet.held.won" : "sheet.held.returned", { points })] : []),
  ];
}

/** How a row's deal ended, or else why it has no score. */
export function outcomeOf({ entry, result, waiting, foreseen }: Row): string {
  if (waiting?.refused) return t("sheet.row.refused");
  if (waiting && !(foreseen && waiting.entry)) return t(waiting.entry ? "sheet.row.waiting" : "sheet.row.removed");
  if (entry.penalty) return countsAs(entry.penalty);
  return result ? outcomeName(result) : t("sheet.row.unscored");
}

/** One of two texts, by whether the match is played to a target or over so many deals. */
export function byLength(key: "sheet.rules" | "sheet.empty", { deals, target }: Rules, more = {}): string {
  return deals ? t(`${key}.deals`, { ...more, count: Number(deals) }) : t(key, { ...more, target: Number(target) });
}

export function termsOf({ rules, rules_name }: Ruling): string {
  return byLength("sheet.rules", rules, { rules: rulesName(rules, rules_name) });
}

/** Everything in an entry, as one line of text. */
export function entryText(entry: Entry | null, names: Names): string {
  if (!entry) return t("sheet.removal");
  if (entry.penalty) return penaltyText(entry.penalty, sideNames(names));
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

function penaltyText(penalty: Penalty, sides: Record<Team, string>): string {
  const { at_fault, points, reason } = penalty;
  return [
    t("sheet.penalty.against", { name: sides[at_fault] }),
    t("sheet.penalty.points_to", { points, name: sides[otherTeam(at_fault)] }),
    ...(reason ? [isolate(reason)] : []),
    countsAs(penalty),
  ].join(t("common.separator"));
}
