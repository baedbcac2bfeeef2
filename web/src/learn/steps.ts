// What a newcomer is told in the guided deal. It depends only on the view, so it fits whatever they choose to do.
import { suitOf } from "../cards/notation";
import { t } from "../i18n";
import { actionName, playerName, refusal } from "../i18n/words";
import { type Game, gameOf } from "../rules/games";
import { playsOf } from "../shared/seats";
import type { View } from "../shared/types";
import { isMyTurn } from "../table/context";
import { tricksPlayed } from "../table/stage";
import { auctionSteps } from "./auctionSteps";
import { type GameSteps, isTaking, type Step, step } from "./step";
import { takeSteps } from "./takeSteps";
import * as teach from "./teaching";
import { by, said, say } from "./wording";

const GAME_STEPS: Record<Game, GameSteps> = { coinche: auctionSteps, belote: takeSteps };

/** The explanations that apply now. There are none while others are playing, since a dialog would hide their moves. */
export function stepsFor(view: View): Step[] {
  const { rules, result } = view;
  const game = GAME_STEPS[gameOf(rules)];
  if (view.phase === "over" && result) {
    if (result.contract) return [step("score", t("group.scoring"), t("lesson.score"), ...game.scoring(view))];
    return [step("passed", t("result.passed_out"), ...said(by(rules, "redeal"), say(rules, "lesson.passed")))];
  }
  if (!isMyTurn(view)) return [];
  return [
    // Every later step speaks of tricks and trumps, so those are explained first.
    step("welcome", t("lesson.title"), t("lesson.welcome"), t("teach.teams")),
    step("tricks", t("lesson.tricks"), t("teach.trick")),
    step("trumps", t("lesson.trumps"), t("teach.trumps")),
    step("aim", t("guide.aim"), say(rules, "teach.aim"), teach.matchEnd(rules)),
    step("cards", t("guide.cards")),
    ...game.calling(view),
    ...(view.phase === "play" ? playSteps(view) : []),
  ];
}

function* playSteps(view: View): Generator<Step> {
  const { rules, contract, last_trick, seats } = view;
  yield step("play", t("group.play"), ...teach.playing(rules), t("lesson.tap"));
  if (view.legal.includes("declare") || view.declarations.length)
    yield step("declare", t("group.announcements"), ...teach.announcing(rules));
  const holdsBelote = /H$|AT$/.test(contract?.bid ?? "") && ["KH", "QH"].every((card) => view.hand.includes(card));
  const mayScore = rules.belote === "both" || (rules.belote === "takers" && isTaking(view));
  if (view.belotes.length || (holdsBelote && mayScore))
    yield step("belote", t("group.belote"), ...teach.belote(rules), t("lesson.belote"));
  if (last_trick?.winner) {
    const name = playerName(seats, last_trick.winner);
    const card = actionName(playsOf(last_trick).find(({ seat }) => seat === last_trick.winner)?.card ?? "");
    const won = t(last_trick.winner === view.seat ? "lesson.your_trick" : "lesson.trick", { name, card });
    yield step("trick", t("table.last_trick"), won, t("lesson.look_back"));
  }
  if (tricksPlayed(view) === 7) yield step("last", t("line.last_trick"), t("lesson.last"));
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
