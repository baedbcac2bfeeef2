// What a review says in words of its own: the story of a deal, and what its figures mean.
import { cardOf, isTake, parseBid } from "../cards/notation";
import type { BetterLine, Coded, Judgement, LaidOut, Move, Prospect, Review } from "../coach/types";
import { listOf, percent, t } from "../i18n";
import { actionName, cardInSentence, doubling, explanation, shortName } from "../i18n/words";
import { seatAfter, teamOf, teamsFor } from "../shared/seats";
import type { Result, Seat } from "../shared/types";
import { type Reader, voiceOf } from "./reader";
import { tookByStandIn } from "./standIns";
import type { Judged } from "./verdicts";

function fateOf({ made, litige }: Prospect): "made" | "failed" | "litige" {
  return litige ? "litige" : made ? "made" : "failed";
}

/** Adds what the takers count besides their tricks, or 77 points would seem to make a contract of 90. */
function withExtras(sentence: string, { contract, count }: Result): string {
  const extras = (["belote", "announcements"] as const).flatMap((kind) => {
    const points = contract && count.find(({ code }) => code === kind)?.[teamOf(contract.taker)];
    return points ? t(`review.extra.${kind}`, { points }) : [];
  });
  return [sentence, ...extras].join(" ");
}

export function howItEnded({ contract, made, verdict, needed, counts }: Result, reader: Reader, moves: Move[]): string {
  if (!contract) return t("verdict.passed_out");
  const { taker, bid } = contract;
  const voice = tookByStandIn(contract, moves) ? "bot" : voiceOf(reader, taker);
  const took = t(`story.${isTake(bid) ? "took" : "bid"}.${voice}`, {
    name: shortName(reader.names, taker),
    strain: t(`strain.${parseBid(bid)?.strain ?? "S"}`),
    bid: contract.coinched
      ? t("story.doubled", { bid: actionName(bid), doubling: doubling(contract) })
      : actionName(bid),
  });
  const count = counts[teamOf(taker)];
  const params = { took, count, needed: needed ?? 0, other: counts.NS + counts.EW - count };
  const fate = made ? "made" : "failed";
  if (verdict === "litige") return t("story.litige", params);
  if (verdict === "outscored" || (made && isTake(bid))) return t(`story.${fate}.against`, params);
  if (verdict === "short" || (made && needed !== null)) return t(`story.${fate}.needing`, params);
  return t(`story.${fate}`, params);
}

/** The card after which best play could no longer change the outcome, or else what the cards were worth. */
export function whereItTurned(deal: LaidOut, { steps, strength }: Review, result: Result, reader: Reader): string {
  const played = steps.flatMap(({ prospect, ...step }) => (prospect ? { ...step, ...prospect } : []));
  const [first] = played;
  if (!first) {
    const seat = reader.followed ?? "S";
    const [ours, theirs] = teamsFor(seat);
    const names = listOf([seat, seatAfter(seat, 2)].map((each) => shortName(reader.names, each)));
    const voice = reader.own && teamOf(reader.own) === ours ? "you" : "other";
    return t(`story.unplayed.${voice}`, { names, points: strength[ours], other: strength[theirs] });
  }
  const turns = played.flatMap((after, place) => {
    const before = played[place - 1];
    return before && fateOf(before) !== fateOf(after) ? { before, after } : [];
  });
  const turn = turns.at(-1);
  const card = turn && cardOf(turn.after.action);
  if (!turn || !card) {
    const worth = t(`story.worth.${fateOf(first)}`, { points: first.points, real: played.at(-1)?.points ?? 0 });
    return withExtras(worth, result);
  }
  const cards = deal.actions.flatMap(({ action }) => cardOf(action) ?? []);
  const byStandIn = deal.actions.some(({ action, standIn }) => standIn && action === turn.after.action);
  const until = t(`story.until.${byStandIn ? "bot" : voiceOf(reader, turn.after.seat)}`, {
    name: shortName(reader.names, turn.after.seat),
    card: cardInSentence(card),
    trick: 1 + Math.floor(cards.indexOf(card) / 4),
  });
  return t(`story.turned.${fateOf(turn.before)}`, { until });
}

/** Says that a bot made one action or a whole deal in a person's seat, or that its part is left out. */
export function ofStandIn(what: "action" | "deal" | "part", seat: Seat, reader: Reader): string {
  return t(`stand_in.${what}.${voiceOf(reader, seat)}`, { name: shortName(reader.names, seat) });
}

export function howTheyDid(seat: Seat, choices: Judged[], reader: Reader, moves: Move[]): string {
  const made = moves.filter((move) => move.seat === seat);
  if (!made.some(({ standIn }) => standIn)) return faultsOf(seat, choices, reader);
  if (made.every(({ standIn }) => standIn)) return ofStandIn("deal", seat, reader);
  return `${faultsOf(seat, choices, reader)} ${ofStandIn("part", seat, reader)}`;
}

function faultsOf(seat: Seat, choices: Judged[], reader: Reader): string {
  const faults = (["mistake", "inaccuracy"] as const).flatMap((kind) => {
    const count = choices.filter(({ verdict }) => verdict === kind).length;
    return count ? t(`story.${kind}`, { count }) : [];
  });
  return t(`story.${faults.length ? "faults" : "faultless"}.${voiceOf(reader, seat)}`, {
    name: shortName(reader.names, seat),
    faults: listOf(faults),
    count: choices.length,
  });
}

/** The coach's reasons, one after another. */
export function saidOf(reasons: (Coded | null)[], reader: Reader): string {
  return reasons.flatMap((reason) => (reason ? `${explanation(reason, reader.names)}.` : [])).join(" ");
}

/** What a faulted card came to on the real deal, which is one of the many that its average is taken over. */
export function thisTime({ line }: Pick<Judgement, "line">): string {
  if (!line) return "";
  const kind = line.gain > 0 ? "gained" : line.gain < 0 ? "lost" : "level";
  return t(`review.this_time.${kind}`, { points: Math.abs(line.gain) });
}

export function figuresOf({ cost, error, open_cost, open_best, explained }: Judgement): string[] {
  const average = { points: Math.round(cost), error: Math.ceil(error) };
  return [
    cost || error ? t("review.figures.average", average) : t("review.figures.best"),
    open_best && t("review.figures.open", { points: open_cost ?? 0, card: actionName(open_best) }),
    explained && t("review.figures.explained", { share: percent(explained) }),
    t("review.figures.unit"),
  ].flatMap((text) => text || []);
}

export function howTheLineEnds({ ends }: BetterLine, deal: LaidOut, result: Result): string {
  const real = result.contract && deal.positions.at(-1)?.points?.[teamOf(result.contract.taker)];
  return withExtras(t(`better_line.ends.${fateOf(ends)}`, { points: ends.points, real: real ?? 0 }), result);
}
