// What the hall's screen has to show at each moment, cut into screenfuls.
import { language, n, t } from "../../i18n";
import { rankedLists } from "../pools";
import type { Concours, Placing, Round } from "../types";
import { byesOf, entriesText, groupName, isPlaying, roundName, teamName, winsText } from "../words";

/** A pool's name and its four teams: half a column. A smaller pool is padded, so that none is cut in two. */
const POOL_LINES = 5;

/** A short figure, a name, and more figures. */
export interface Line {
  lead: string;
  name: string;
  figures: string[];
  /** Whether it is a pool's name, or the gap after a pool. */
  aside?: boolean;
}

export interface Listing {
  kind: "list";
  title: string;
  /** Above the lead, the name and each figure. */
  headings: string[];
  lines: Line[];
  /** Whether each two lines are one table. */
  paired?: boolean;
}

export type Slide = Listing | { kind: "entry" | "clock" | "podium"; title: string };

/** `room` is how many lines the screen holds. */
export function slidesOf(concours: Concours, room: number): Slide[] {
  const { rounds, over } = concours;
  const round = rounds.at(-1);
  const paged = (listing: Listing) => pagesOf(listing, room);
  const entry: Slide = { kind: "entry", title: entriesText(concours) };
  if (!round) return [entry];
  if (over) return [{ kind: "podium", title: t("concours.podium") }, ...paged(standings(concours))];
  const late = concours.entries_open ? [entry] : [];
  const drawn = draws(concours, round, room).flatMap(paged);
  if (!isPlaying(concours)) return [...(round.knockout ? drawn : paged(standings(concours))), ...late];
  const clock: Slide[] = round.ends_at === null ? [] : [{ kind: "clock", title: roundName(concours, rounds.length) }];
  // Until the clock starts or a result comes in, people are looking for their tables.
  const seated = round.ends_at !== null || round.tables.some(({ state, forfeit }) => state === "in" && !forfeit);
  const ranks = seated && rounds.length > 1 && !round.knockout ? paged(standings(concours)) : [];
  return [...drawn, ...clock, ...ranks, ...late];
}

function pagesOf(listing: Listing, room: number): Listing[] {
  const count = Math.ceil(listing.lines.length / room);
  return Array.from({ length: count }, (_, page) => ({
    ...listing,
    title: count > 1 ? t("concours.hall.page", { title: listing.title, page: page + 1, count }) : listing.title,
    lines: listing.lines.slice(page * room, (page + 1) * room),
  }));
}

function namesHeading({ plan }: Concours): string {
  return t(plan.melee ? "concours.players" : "concours.teams");
}

/** Each knock-out has its own title, or a table of the consolante would pass for a final. */
function draws(concours: Concours, round: Round, room: number): Listing[] {
  if (!round.knockout) return [draw(concours, round, roundName(concours, concours.rounds.length), room)];
  return round.groups.map((group, at) => {
    const tables = round.tables.filter(({ sides }) => sides.flat().some((team) => group.includes(team)));
    const byes = round.byes.filter((team) => group.includes(team));
    return draw(concours, { ...round, tables, byes }, groupName(round, at), room);
  });
}

/** By table if that fits on one screen. Otherwise by name, since nobody could scan many pages for theirs. */
function draw(concours: Concours, round: Round, title: string, room: number): Listing {
  const line = (lead: string, team: number, figures: string[] = []) => ({
    lead,
    name: teamName(concours, team),
    figures,
  });
  const paired = !concours.plan.melee && 2 * round.tables.length + byesOf(round).length <= room;
  const lines = round.tables.flatMap(({ number, sides, scores }) =>
    sides.flatMap((teams, side) =>
      teams.map((team) => {
        // In a mêlée, those with the same side are partners.
        if (concours.plan.melee) return line(n(number), team, [t(side ? "concours.hall.EW" : "concours.hall.NS")]);
        return line(paired && side ? "" : n(number), team, [scores ? n(scores[side] ?? 0) : ""]);
      }),
    ),
  );
  lines.push(...byesOf(round).map((team) => line("–", team, [t("concours.bye")])));
  const { compare } = new Intl.Collator(language(), { numeric: true });
  if (!paired) lines.sort((a, b) => compare(a.name, b.name));
  return { kind: "list", title, headings: [t("concours.table"), namesHeading(concours)], lines, paired };
}

function standings(concours: Concours): Listing {
  const byWins = concours.plan.ranking === "wins";
  const line = ({ team, rank = 0, wins = 0, points = 0 }: Placing): Line => ({
    lead: n(rank),
    name: teamName(concours, team),
    figures: byWins ? [winsText(wins), n(points)] : [n(points)],
  });
  const aside = (name = ""): Line => ({ lead: "", name, figures: [], aside: true });
  const lines = rankedLists(concours).flatMap(({ pool, placings }) => {
    if (!pool) return placings.map(line);
    const gap = POOL_LINES - 1 - (placings.length % POOL_LINES);
    return [aside(pool), ...placings.map(line), ...Array<Line>(gap).fill(aside())];
  });
  const figures = [...(byWins ? [t("concours.hall.wins")] : []), t("concours.hall.points")];
  return {
    kind: "list",
    title: t("concours.standings"),
    headings: [t("concours.rank"), namesHeading(concours), ...figures],
    lines,
  };
}
