// What has happened between two frames, in words for a screen reader.
import { takerThenDoubling } from "../cards/contract";
import { listOf, t } from "../i18n";
import { actionName, cardName, combinationName, playerName } from "../i18n/words";
import { playsOf } from "../shared/seats";
import type { Seat, View } from "../shared/types";
import { isMyTurn } from "./context";
import { nameOfDealNow } from "./length";
import { headlineOf } from "./results/headline";
import { matchNotes } from "./results/notes";
import type { Frame } from "./stage";
import { isSecondRound, whoGotTurned } from "./taking";

export function contractInWords({ contract, seats }: View): string {
  if (!contract) return t("contract.none");
  const name = takerThenDoubling(playerName(seats, contract.taker), contract);
  return t("contract.by", { bid: actionName(contract.bid), name });
}

export function newCards(before: View, view: View): { seat: Seat; card: string }[] {
  return (view.trick ? playsOf(view.trick) : []).filter(({ card }) => !before.trick?.cards.includes(card));
}

export function news(before: Frame, frame: Frame): string[] {
  const { view } = frame;
  const newDeal = view.page.serial !== before.view.page.serial;
  const old = newDeal ? { ...view, calls: [], trick: null, belotes: [], declarations: [], shown: [] } : before.view;
  const by = (seat: Seat, words: string) => t("news.by", { name: playerName(view.seats, seat), words });
  const lines: string[] = [];
  if (newDeal && view.dealer) {
    lines.push(t("news.dealt_by", { deal: nameOfDealNow(view), name: playerName(view.seats, view.dealer) }));
    if (view.turned) lines.push(t("news.by", { name: t("take.turned"), words: cardName(view.turned) }));
  }
  if (view.page.take_backs > before.view.page.take_backs) lines.push(t("news.taken_back"));
  const hand = t("news.hand", { cards: listOf(view.hand.map(cardName)) });
  if (newDeal && view.hand.length) lines.push(hand);
  lines.push(...view.calls.slice(old.calls.length).map((call) => by(call.seat, actionName(call.action))));
  if (view.turned && view.phase === "auction" && isSecondRound(view.calls) && !isSecondRound(old.calls)) {
    lines.push(t("take.round.second"));
  }
  if (view.phase === "play" && old.phase === "auction") {
    lines.push(t("news.contract", { contract: contractInWords(view) }), whoGotTurned(view) ?? "");
  }
  if (!newDeal && view.hand.length > old.hand.length) lines.push(hand);
  lines.push(...view.declarations.slice(old.declarations.length).map((said) => by(said.seat, combinationName(said))));
  lines.push(...newCards(old, view).map(({ seat, card }) => by(seat, cardName(card))));
  lines.push(...view.belotes.slice(old.belotes.length).map((said) => by(said.seat, t(`said.${said.word}`))));
  if (frame.finished === "held" && view.trick?.winner) {
    lines.push(t("table.trick_to", { name: playerName(view.seats, view.trick.winner) }));
  }
  for (const shown of view.shown.slice(old.shown.length)) {
    lines.push(by(shown.seat, `${combinationName(shown)} (${listOf(shown.cards.map(cardName))})`));
  }
  if (view.result && !view.turn && !frame.finished && (before.view.turn || before.finished)) {
    lines.push(headlineOf(view.result, view.tricks_won, view.seat).text, ...matchNotes(view));
  }
  if (isMyTurn(view) && (newDeal || !isMyTurn(before.view))) lines.push(t("table.your_turn"));
  return lines.filter(Boolean);
}
