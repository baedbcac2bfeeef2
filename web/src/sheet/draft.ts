// A draft is the state of the entry form, which may not yet be a complete entry.
import { n } from "../i18n";
import type { Team } from "../shared/types";
import type { Entry } from "./types";
import { otherTeam, splitBid, TEAMS } from "./words";

export interface Draft {
  takers: Team;
  height: string;
  strain: "" | "NT" | "AT";
  doubling: "" | "coinche" | "surcoinche";
  /** Whose card points were typed. */
  counted: Team;
  points: string;
  swept: Team | false | null;
  belotes: Record<Team, number>;
  announcements: Record<Team, string>;
}

export const ALL_POINTS = 162;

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
    swept: entry.alone === false ? false : (entry.swept ?? null),
    belotes: { NS: belotes?.NS ?? 0, EW: belotes?.EW ?? 0 },
    announcements: { NS: typed(announcements?.NS), EW: typed(announcements?.EW) },
  };
}

/** The whole number typed in Latin, Persian or Arabic digits, or NaN for anything else. */
export function readNumber(typed: string): number {
  const digits = typed.trim().replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
  return /^\d{1,6}$/.test(digits) ? Number(digits) : Number.NaN;
}

export function isNumbered({ height }: Draft): boolean {
  return height !== "capot" && height !== "generale";
}

/** The side with every card point, if there is one. */
export function allPointsTo({ counted, points }: Draft): Team | null {
  const count = readNumber(points);
  return count === ALL_POINTS ? counted : count === 0 ? otherTeam(counted) : null;
}

export function unreadable(draft: Draft): string | undefined {
  const typed = [isNumbered(draft) ? draft.points : "", ...Object.values(draft.announcements)];
  return typed.find((text) => text.trim() && Number.isNaN(readNumber(text)));
}

/** The entry that a draft stands for, or null until it has enough to be scored. */
export function entryOf(draft: Draft): Entry | null {
  const { takers, height, doubling, swept } = draft;
  const numbered = isNumbered(draft);
  const asked = !numbered || allPointsTo(draft) !== null;
  if (!height || unreadable(draft) || (numbered && !draft.points.trim()) || (asked && swept === null)) return null;
  const given = (count: (team: Team) => number) =>
    Object.fromEntries(TEAMS.filter(count).map((team) => [team, count(team)]));
  return {
    takers,
    bid: height + draft.strain,
    points: numbered ? { [draft.counted]: readNumber(draft.points) } : {},
    coinched: doubling !== "",
    surcoinched: doubling === "surcoinche",
    swept: asked ? swept : null,
    alone: height === "generale" && swept === takers ? true : null,
    belotes: given((team) => draft.belotes[team]),
    announcements: given((team) => readNumber(draft.announcements[team])),
  };
}
