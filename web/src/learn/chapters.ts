// The rules page's chapters for each game, in the order of a deal, and then the conventions.
import { biddingCustom, callsInPlay } from "../conventions/sentences";
import { t } from "../i18n";
import { type Game, gameOf } from "../rules/games";
import { groupName } from "../rules/words";
import type { Rules } from "../shared/types";
import * as belote from "./teachBelote";
import * as coinche from "./teachCoinche";
import * as teach from "./teaching";

export interface Chapter {
  title: string;
  sentences: string[];
  picture?: "orders" | "take";
}

/** What a game has of its own, before the play and after it. */
const OWN: Record<Game, (rules: Rules) => { before: Chapter[]; after: Chapter[] }> = {
  coinche: (rules) => ({
    before: [
      { title: t("group.deal"), sentences: coinche.dealing(rules) },
      { title: t("group.auction"), sentences: coinche.bidding(rules) },
      { title: t("call.coinche"), sentences: coinche.coinching(rules) },
    ],
    after: [{ title: t("group.scoring"), sentences: coinche.scoring(rules) }],
  }),
  belote: (rules) => ({
    before: [
      { title: t("group.deal"), sentences: belote.dealing(rules) },
      { title: groupName("auction", rules), sentences: belote.taking(rules) },
      { title: t("guide.when_to_take"), sentences: belote.whenToTake(rules), picture: "take" },
    ],
    after: [
      { title: t("group.scoring"), sentences: belote.scoring(rules) },
      { title: t("guide.litige"), sentences: belote.litige(rules) },
    ],
  }),
};

export function chapters(rules: Rules): Chapter[] {
  const { before, after } = OWN[gameOf(rules)](rules);
  const all: Chapter[] = [
    { title: t("guide.aim"), sentences: teach.aim(rules) },
    { title: t("guide.cards"), sentences: [], picture: "orders" },
    ...before,
    { title: t("group.play"), sentences: teach.playing(rules) },
    { title: t("group.belote"), sentences: teach.belote(rules) },
    { title: t("group.announcements"), sentences: teach.announcing(rules) },
    ...after,
  ];
  return all.filter(({ sentences, picture }) => sentences.length || picture);
}

export function conventionChapters(rules: Rules): Chapter[] {
  const calls = { title: t("calls.title"), sentences: callsInPlay(rules) };
  return gameOf(rules) === "belote" ? [calls] : [{ title: t("custom.title"), sentences: biddingCustom(rules) }, calls];
}
