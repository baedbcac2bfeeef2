// The guided deal of Coinche.
import { takerThenDoubling } from "../cards/contract";
import { openings } from "../conventions/sentences";
import { t } from "../i18n";
import { actionName, playerName } from "../i18n/words";
import { type GameSteps, isTaking, step } from "./step";
import { bidding, coinching, scoring } from "./teachCoinche";

export const auctionSteps: GameSteps = {
  *calling(view) {
    const { rules, contract, legal } = view;
    if (!contract) {
      const bid = actionName(legal.includes("90H") ? "90H" : "80H");
      yield step("auction", t("group.auction"), ...bidding(rules));
      yield step("hand", t("hand.title"), t("lesson.hand", { bid }), openings(), t("lesson.undo"));
      return;
    }
    const ours = isTaking(view);
    const name = takerThenDoubling(playerName(view.seats, contract.taker), contract);
    const terms = { bid: actionName(contract.bid), name };
    if (view.phase === "auction") {
      const advice = t(legal.includes("surcoinche") ? "pad.coinched" : ours ? "lesson.our_bid" : "lesson.their_bid");
      yield step(`bid ${contract.bid} ${contract.coinched}`, t("group.auction"), t("lesson.standing", terms), advice);
    }
    if (contract.coinched || legal.includes("coinche")) yield step("coinche", t("call.coinche"), ...coinching(rules));
    if (view.phase === "auction") return;
    const role = t(ours ? "lesson.taking" : "lesson.defending");
    yield step(`contract ${contract.bid}`, t("heading.contract"), t("lesson.contract", terms), role);
  },
  scoring: ({ rules }) => scoring(rules),
};
