// The guided deal of classic Belote.
import { suitOf } from "../cards/notation";
import { t, tCode } from "../i18n";
import { playerName } from "../i18n/words";
import { groupName } from "../rules/words";
import type { Contract, View } from "../shared/types";
import { splitBid } from "../sheet/words";
import { type GameSteps, isTaking, type Step, step } from "./step";
import { litige, scoring, taking } from "./teachBelote";
import { said, say, when } from "./wording";

const strainOf = ({ bid }: Contract) => splitBid(bid).strain;

function whoTook({ seat, seats }: View, contract: Contract): string {
  const terms = { name: playerName(seats, contract.taker), strain: tCode("strain", strainOf(contract)) };
  return t(contract.taker === seat ? "lesson.you_took" : "lesson.took", terms);
}

function restDealt(view: View, contract: Contract): Step {
  const [mine, strain] = [contract.taker === view.seat, strainOf(contract)];
  const sentences = said(
    whoTook(view, contract),
    t(mine ? "lesson.your_rest" : "lesson.their_rest"),
    say(view.rules, isTaking(view) ? "lesson.taking" : "lesson.defending"),
    when(mine && strain !== suitOf(view.turned ?? ""), "lesson.bold_take"),
  );
  // A take-back can lead to another take, which is then told too.
  return step(`rest ${contract.taker} ${contract.bid}`, t("lesson.rest"), ...sentences);
}

export const takeSteps: GameSteps = {
  *calling(view) {
    const { rules, contract, legal } = view;
    const title = groupName("auction", rules);
    if (view.phase === "play" && contract) {
      yield restDealt(view, contract);
    } else if (contract) {
      const advice = t(isTaking(view) ? "lesson.our_take" : "lesson.their_take");
      yield step(`taken ${contract.bid}`, title, whoTook(view, contract), advice);
    } else if (legal.includes(`take${suitOf(view.turned ?? "")}`)) {
      yield step("turned", t("lesson.turned"), t("lesson.five"), t("teach.rest"));
      yield step("take", title, ...taking(rules));
      yield step("hand", t("hand.title"), t("lesson.take_hand"), t("lesson.undo"));
    } else {
      yield step("second", t("lesson.second"), t("lesson.second_round"), t("lesson.second_advice"));
    }
  },
  scoring: ({ rules }) => [...scoring(rules), ...litige(rules).slice(0, 2)],
};
