// The game's notation in the reader's words.
import { parseBid, rankOf, suitOf } from "../cards/notation";
import { Failure } from "../shared/api";
import { sideOf } from "../shared/seats";
import { setup } from "../shared/setup";
import type { Combination, Contract, Names, Params, Seat, Team } from "../shared/types";
import { catalogue, fill, isolate, n, t, tCode } from ".";

type Spellings = Record<string, (value: string) => string>;

const SHORT_NAME = 12;

export function cardName(card: string): string {
  return t("card.name", { rank: tCode("rank", rankOf(card)), suit: t(`strain.${suitOf(card)}`) });
}

export function heightName(height: string): string {
  return /^\d/.test(height) ? n(Number(height)) : tCode("call", height);
}

/** Any action, as it is said aloud. */
export function actionName(action: string): string {
  const bid = parseBid(action);
  if (bid?.height === "take") return t("bid.name.take", { strain: t(`strain.${bid.strain}`) });
  if (bid) return t("bid.name", { height: heightName(bid.height), strain: t(`strain.${bid.strain}`) });
  return /^[a-z]+$/.test(action) ? tCode("call", action) : cardName(action.replace("/silent", ""));
}

export function doubling({ bid, coinched, surcoinched }: Partial<Contract>): string {
  const word = surcoinched ? "surcoinched" : coinched && "coinched";
  // "Générale" is the only feminine bid in French, so it has its own forms of these words.
  return word ? t(`contract.${word}${bid?.startsWith("generale") ? ".generale" : ""}`) : "";
}

export function combinationName({ kind, points }: Pick<Combination, "kind" | "points">): string {
  return kind === "carre" ? t("combination.carre", { points }) : tCode("combination", `run${points}`);
}

/** For a player away from a table, where no seat can stand for a missing name. */
export function nameOf({ name }: { name: string | null }): string {
  return name ? isolate(name) : t("me.nameless");
}

export function nameOr(name: string | null | undefined, seat: Seat): string {
  return name ? isolate(name) : t(`seat.${seat}`);
}

/** Each seat has its own bot, so every device gives it the same name. Beside a namesake, it says that it is the bot. */
function botName(seats: Names, seat: Seat): string {
  const name = t(`bot.${seat}`);
  const taken = Object.values(seats).some((sitter) => sitter?.name?.toLowerCase() === name.toLowerCase());
  return taken ? t("bot.namesake", { name }) : name;
}

export function playerName(seats: Names, seat: Seat): string {
  return seats[seat]?.bot ? botName(seats, seat) : nameOr(seats[seat]?.name, seat);
}

/** A player's name, shortened. CSS cannot do this: it cuts off the start of a name written in the other direction. */
export function shortName(seats: Names, seat: Seat): string {
  const name = seats[seat]?.name;
  return name ? isolate(clip(name, SHORT_NAME)) : playerName(seats, seat);
}

export function clip(text: string, most: number): string {
  const letters = text.match(/\P{M}\p{M}*/gu) ?? [];
  return letters.length > most
    ? `${letters
        .slice(0, most - 1)
        .join("")
        .trimEnd()}…`
    : text;
}

export function teamName(team: Team, viewer: Seat | null): string {
  return t(`team.${viewer ? sideOf(team, viewer) : team}`);
}

export function cardInSentence(action: string): string {
  return t("card.in_sentence", { card: actionName(action) });
}

/** The parameters of a code, in the reader's words. */
export function spelt(params: Params, seats?: Names, more: Spellings = {}): Params {
  const words: Spellings = {
    suit: (suit) => tCode("strain", suit),
    strain: (strain) => tCode("strain", strain),
    card: cardInSentence,
    bid: actionName,
    seat: (seat) => playerName(seats ?? {}, seat as Seat),
    ...more,
  };
  const spell = (name: string, value: string | number) =>
    typeof value === "number" ? value : (words[name] ?? isolate)(value);
  return Object.fromEntries(Object.entries(params).map(([name, value]) => [name, spell(name, value)]));
}

/** A refusal in the reader's language. `english` is the server's own sentence, used if no text has this code. */
export function refusal(reason: string, params: Params, english = reason): string {
  return fill(catalogue().refusals?.[reason] ?? setup.english.refusals[reason] ?? english, spelt(params));
}

export function botReason(code: string, params: Params, seats: Names): string {
  return fill(catalogue().reasons?.[code] ?? setup.english.reasons[code] ?? code, spelt(params, seats));
}

function coachText(code: string): string {
  return catalogue().explanations?.[code] ?? setup.english.explanations[code] ?? code;
}

/** A card with its article, which in French depends on the rank. */
function theCard(action: string): string {
  const article = { A: "the_ace", Q: "the_queen" }[action.charAt(0)] ?? "the_card";
  return fill(coachText(article), { spelt: actionName(action) });
}

/** One of the coach's reasons, remarks or principles. */
export function explanation({ code, params }: { code: string; params: Params }, seats: Names): string {
  const side = (name: string) => coachText(`side_${name}`);
  const words = { card: theCard, better: theCard, target: theCard, us: side, them: side };
  return capitalised(fill(coachText(code), spelt(params, seats, words)));
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Where a record is wrong and why, in the reader's language. Fields keep the names that they have in the file. */
function recordProblem(params: Params): string {
  const { cause, at_deal, at_field, at_seat, at_action, at_move } = params;
  const places = [
    at_deal && t("result.deal", { number: at_deal }),
    at_field && t("record.field", { name: isolate(String(at_field)) }),
    at_seat && t(`seat.${at_seat as Seat}`),
    at_action && t("record.action", { number: at_action }) + (at_move ? ` (${isolate(String(at_move))})` : ""),
  ];
  const [name, words] = [places.filter(Boolean).join(t("record.comma")), refusal(String(cause), params)];
  return name ? t("news.by", { name: capitalised(name), words }) : words;
}

export function explain(error: unknown): string {
  const translated = catalogue().refusals?.bad_record;
  if (error instanceof Failure && error.reason === "bad_record" && error.params.cause && translated) {
    return fill(translated, { problem: recordProblem(error.params) });
  }
  if (error instanceof Failure && error.reason) return refusal(error.reason, error.params, error.message);
  return t(error instanceof Failure && error.temporary ? "connection.failed" : "common.failed");
}
