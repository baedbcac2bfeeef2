// What a newcomer is told in the guided deal. It depends only on the view, so it fits whatever they choose to do.
import { takerThenDoubling } from "../cards/contract";
import { suitOf } from "../cards/notation";
import { t } from "../i18n";
import { actionName, playerName, refusal } from "../i18n/words";
import { playsOf, teamOf } from "../shared/seats";
import type { View } from "../shared/types";
import { isMyTurn } from "../table/context";
import { tricksPlayed } from "../table/stage";
import * as teach from "./teaching";

export interface Step {
  name: string;
  title: string;
  sentences: string[];
}

/** The explanations that apply now. There are none while others are playing, since a dialog would hide their moves. */
export function stepsFor(view: View): Step[] {
  const { rules, contract, legal, result, last_trick, seats } = view;
  const steps: Step[] = [];
  const add = (name: string, title: string, ...sentences: string[]) => steps.push({ name, title, sentences });
  if (view.phase === "over" && result) {
    if (result.contract) add("score", t("group.scoring"), t("lesson.score"), ...teach.scoring(rules));
    else add("passed", t("result.passed_out"), t("verdict.passed_out"), t("lesson.passed"));
  }
  if (!isMyTurn(view)) return steps;
  // Every later step speaks of tricks and trumps, so those are explained first.
  add("welcome", t("lesson.title"), t("lesson.welcome"), t("teach.teams"));
  add("tricks", t("lesson.tricks"), t("teach.trick"));
  add("trumps", t("lesson.trumps"), t("teach.trumps"));
  add("aim", t("guide.aim"), t("teach.aim"), t("teach.target", { target: Number(rules.target) }));
  add("cards", t("guide.cards"));
  if (!contract) {
    const bid = actionName(legal.includes("90H") ? "90H" : "80H");
    add("auction", t("group.auction"), ...teach.bidding(rules));
    add("hand", t("hand.title"), t("lesson.hand", { bid }), t("custom.opening"), t("lesson.undo"));
    return steps;
  }
  const ours = teamOf(contract.taker) === teamOf(view.seat ?? "S");
  const terms = {
    bid: actionName(contract.bid),
    name: takerThenDoubling(playerName(seats, contract.taker), contract),
  };
  if (view.phase === "auction") {
    const advice = legal.includes("surcoinche") ? "pad.coinched" : ours ? "lesson.our_bid" : "lesson.their_bid";
    add(`bid ${contract.bid} ${contract.coinched}`, t("group.auction"), t("lesson.standing", terms), t(advice));
  }
  if (contract.coinched || legal.includes("coinche")) add("coinche", t("call.coinche"), ...teach.coinching(rules));
  if (view.phase === "auction") return steps;
  const role = t(ours ? "lesson.taking" : "lesson.defending");
  add(`contract ${contract.bid}`, t("heading.contract"), t("lesson.contract", terms), role);
  add("play", t("group.play"), ...teach.playing(rules), t("lesson.tap"));
  if (legal.includes("declare") || view.declarations.length)
    add("declare", t("group.announcements"), ...teach.announcing(rules));
  const holdsBelote = /H$|AT$/.test(contract.bid) && ["KH", "QH"].every((card) => view.hand.includes(card));
  if (view.belotes.length || (holdsBelote && (rules.belote === "both" || (rules.belote === "takers" && ours))))
    add("belote", t("group.belote"), ...teach.belote(rules), t("lesson.belote"));
  if (last_trick?.winner) {
    const name = playerName(seats, last_trick.winner);
    const card = actionName(playsOf(last_trick).find(({ seat }) => seat === last_trick.winner)?.card ?? "");
    add(
      "trick",
      t("table.last_trick"),
      t(last_trick.winner === view.seat ? "lesson.your_trick" : "lesson.trick", { name, card }),
      t("lesson.look_back"),
    );
  }
  if (tricksPlayed(view) === 7) add("last", t("line.last_trick"), t("lesson.last"));
  return steps;
}

/** A sentence that says which cards the player may play now and why, or null if it is not their turn to play one. */
export function dutyNow(view: View): string | null {
  if (view.phase !== "play" || !isMyTurn(view)) return null;
  const led = view.trick?.cards[0];
  if (!led) return t("lesson.lead");
  const barred = Object.values(view.page.barred);
  const duty = barred.find(({ reason }) => reason === "must_raise") ?? barred[0];
  if (duty) return refusal(duty.reason, duty.params);
  return t(view.hand.some((card) => suitOf(card) === suitOf(led)) ? "lesson.any_card" : "lesson.free");
}

/** Whether this is the view of someone who is playing the guided first deal. A spectator is taught nothing. */
export function isLearner(view: View): boolean {
  return view.page.format === "lesson" && view.seat !== null;
}
