// A draft is the state of the entry form, which may not yet be a complete entry.
import { SUITS } from "../cards/notation";
import { n } from "../i18n";
import type { Rules, Strain, Team } from "../shared/types";
import type { Entry } from "./types";
import { otherTeam, splitBid, TEAMS } from "./words";

export interface Draft {
  takers: Team;
  /** In Belote it is always "take". */
  height: string;
  strain: Strain | "";
  doubling: "" | "coinche" | "surcoinche";
  /** Whose card points were typed. */
  counted: Team;
  points: string;
  swept: Team | false | null;
  /** A générale's side won every trick, but its bidder did not win them alone. */
  helped?: boolean;
  belotes: Record<Team, number>;
  announcements: Record<Team, string>;
}

export const ALL_POINTS = 162;
export const BELOTE = 20;

export function draftOf(entry: Entry): Draft {
  const takers = entry.takers ?? "NS";
  const counted = TEAMS.find((team) => entry.points?.[team] !== undefined) ?? takers;
  const { belotes, announcements } = entry;
  const typed = (count?: number) => (count === undefined ? "" : n(count));
  return {
    takers,
    ...splitBid(entry.bid),
    doubling: entry.surcoinched ? "surcoinche" : entry.coinched ? "coinche" : "",
    counted,
    points: typed(entry.points?.[counted]),
    swept: entry.swept ?? null,
    helped: entry.alone === false,
    belotes: { NS: belotes?.NS ?? 0, EW: belotes?.EW ?? 0 },
    announcements: { NS: typed(announcements?.NS), EW: typed(announcements?.EW) },
  };
}

/** The whole number typed in Latin, Persian or Arabic digits, or NaN for anything else. */
export function readNumber(typed: string): number {
  const digits = typed.trim().replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return /^\d{1,6}$/.test(digits) ? Number(digits) : Number.NaN;
}

/** Whether the cards are counted, as they are for a number or a take. */
export function isCounted({ height }: Draft): boolean {
  return height !== "capot" && height !== "generale";
}

/** The side with every card point, if there is one. */
export function allPointsTo({ counted, points }: Draft): Team | null {
  const count = readNumber(points);
  return count === ALL_POINTS ? counted : count === 0 ? otherTeam(counted) : null;
}

// The next three functions only decide which keys to show. The server still checks the entry against the rules.
export function mayHaveBelote({ strain, takers }: Draft, rules: Rules, team: Team): boolean {
  return strain !== "NT" && (rules.belote === "both" || (rules.belote === "takers" && team === takers));
}

export function mayBeCoinched(draft: Draft, rules: Rules): boolean {
  return rules.game !== "belote" && (isCounted(draft) || rules.capot_coinche !== "no");
}

export function strainsOf(rules: Rules): Strain[] {
  const more = (["NT", "AT"] as const).filter((strain) => rules[strain === "NT" ? "no_trumps" : "all_trumps"]);
  return rules.game === "belote" ? [...SUITS, ...more] : more;
}

function heightUnder({ height }: Draft, rules: Rules): string {
  if (rules.game === "belote") return "take";
  const barred = height === "generale" ? !rules.generale : height === "take" || Number(height) > Number(rules.max_bid);
  return barred ? "" : height;
}

/** The draft without anything whose key or field is hidden, since the writer could not see or undo it. */
export function tidied(typed: Draft, rules: Rules): Draft {
  const strain = strainsOf(rules).find((each) => each === typed.strain) ?? "";
  const draft: Draft = { ...typed, strain, height: heightUnder(typed, rules) };
  const belote = (team: Team) =>
    mayHaveBelote(draft, rules, team) ? Math.min(draft.belotes[team], BELOTE * (strain === "AT" ? 4 : 1)) : 0;
  return {
    ...draft,
    doubling: mayBeCoinched(draft, rules) ? draft.doubling : "",
    belotes: { NS: belote("NS"), EW: belote("EW") },
    announcements: rules.announcements ? draft.announcements : { NS: "", EW: "" },
  };
}

export function unreadable(draft: Draft): string | undefined {
  const typed = [isCounted(draft) ? draft.points : "", ...Object.values(draft.announcements)];
  return typed.find((text) => text.trim() && Number.isNaN(readNumber(text)));
}

/** The entry that a draft stands for, or null until it has enough to be scored. */
export function entryOf(draft: Draft): Entry | null {
  const { takers, height, doubling, swept } = draft;
  const counted = isCounted(draft);
  const asked = !counted || allPointsTo(draft) !== null;
  if (!height || unreadable(draft) || (counted && !draft.points.trim()) || (asked && swept === null)) return null;
  const given = (count: (team: Team) => number) =>
    Object.fromEntries(TEAMS.filter(count).map((team) => [team, count(team)]));
  return {
    takers,
    bid: height + draft.strain,
    points: counted ? { [draft.counted]: readNumber(draft.points) } : {},
    coinched: doubling !== "",
    surcoinched: doubling === "surcoinche",
    swept: asked ? swept : null,
    alone: height === "generale" && swept === takers ? !draft.helped : null,
    belotes: given((team) => draft.belotes[team]),
    announcements: given((team) => readNumber(draft.announcements[team])),
  };
}
