// The conventions in sentences, for the rules page, the partner card and the bidding pad. The server gives the figures.
import { eitherOf, listOf, t, tCode } from "../i18n";
import { said, when } from "../learn/wording";
import { setup } from "../shared/setup";
import type { Agreement, Rules, Sent } from "../shared/types";
import { type Subject, subjectsOf } from "./cards";

const rankNames = (ranks: string[]) => ranks.map((rank) => tCode("rank", rank));

function shown({ shows }: Sent["NewSuit"]): string {
  return eitherOf(shows.map((ranks) => listOf(rankNames(ranks))));
}

function openingHeights(): { first: number; second: number; third: number } {
  const [first = 0, second = 0, third = 0] = setup.conventions.openings.map(({ height }) => height);
  return { first, second, third };
}

export function openings(): string {
  const each = setup.conventions.openings.map((opening) =>
    t("custom.opening.each", { height: opening.height, cards: shown(opening) }),
  );
  return [t("custom.opening"), ...each].join(" ");
}

/** What one choice on a partner card means. */
export function choiceMeaning(subject: Subject, value: string): string {
  const { support, low_ranks, colours } = setup.conventions;
  const pairs = colours.map(([one, other]) => listOf([tCode("strain", one), tCode("strain", other)]));
  const params = { ...support, low: eitherOf(rankNames(low_ranks)), colours: pairs.join(t("common.separator")) };
  return tCode(`${subject}.help`, value, params);
}

/** A partner card in one line. */
export function cardSummary(card: Agreement, rules: Rules): string {
  return subjectsOf(rules)
    .map((subject) => t("news.by", { name: t(`card.${subject}`), words: tCode(subject, card[subject]) }))
    .join(t("common.separator"));
}

export function biddingCustom(rules: Rules): string[] {
  const { trick, belote, jump, support } = setup.conventions;
  const { first, second } = openingHeights();
  return said(
    t(rules.belote === "none" ? "custom.count" : "custom.count_belote", { trick, belote }),
    openings(),
    `${choiceMeaning("raises", "custom")} ${t("custom.no_trump")}`,
    when(rules.no_trumps, "custom.raise_no_trumps", { ace: support.no_trumps_ace }),
    when(rules.all_trumps, "custom.raise_all_trumps", { jack: support.all_trumps_jack }),
    t("custom.new_suit", { first, second }),
    when(Number(rules.max_bid) >= jump.height, "custom.jump", { height: jump.height, cards: shown(jump) }),
    t("custom.warning"),
  );
}

export function callsInPlay(rules: Rules): string[] {
  return said(
    t("calls.discard"),
    choiceMeaning("signals", "direct"),
    choiceMeaning("signals", "indirect"),
    t("calls.high", { silent: eitherOf(rankNames(setup.conventions.silent_ranks)) }),
    t("calls.lead"),
    when(rules.belote !== "none", "calls.belote"),
    t("calls.softly"),
  );
}

export type Topic = "opening" | "raise" | "overcall";

/** One part of the custom, short enough for the line above the bidding pad. */
export function reminder(topic: Topic): string {
  return t(`pad.reminder.${topic}`, { ...openingHeights(), ...setup.conventions.support });
}
