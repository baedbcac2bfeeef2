"""What the conventions have to say of an action, whatever it cost."""

from __future__ import annotations

from coinche.bots.conventions import custom, signals
from coinche.bots.expert.appraisal import Appraisal
from coinche.bots.expert.cards import card_of
from coinche.bots.knowledge import plain_losers
from coinche.coach.explanations import Explanation
from coinche.game.actions import CAPOT, Action, Bid, Call
from coinche.game.cards import Card
from coinche.game.view import View

_LEVEL = 2
"""A card is a reasonable choice if it scores no more than this below the one played."""
_FALSE_OPENINGS = {
    80: "false_jack_or_nine",
    90: "false_jack_and_nine",
    100: "false_top_three",
    custom.JUMP: "false_jump",
}


def keeps_convention(view: View, action: Action) -> bool:
    """Whether it is the raise that was owed, a true call, or the answer to partner's."""
    if view.phase == "auction":
        return not view.turned and (owed := custom.owed(view)) is not None and owed.action is action
    return action is not Call.DECLARE and signals.explained(view, card_of(action)) is not None


def remark(view: View, action: Action, appraisal: Appraisal) -> Explanation | None:
    if view.phase == "auction":
        return None if view.turned else _on_call(view, action)
    # With two cards left, partner's last one is forced whatever it has been told.
    if action is Call.DECLARE or view.trick is None or (view.trick.cards and len(view.hand) <= 2):
        return None
    means = appraisal.means()
    level = [each for each in view.legal if isinstance(each, Card) and means[each] >= means[action] - _LEVEL]
    if view.trick.cards:
        return _false_signal(view, card_of(action), level)
    return _ignored_call(view, card_of(action), level, plainly_worse=max(means.values()) > means[action] + _LEVEL)


def _on_call(view: View, action: Action) -> Explanation | None:
    owed = custom.owed(view)
    due = owed.action if owed and isinstance(owed.action, Bid) else None
    if not isinstance(action, Bid):
        return Explanation.of("raise_withheld", bid=due) if due and action is Call.PASS else None
    if due and action.strain is due.strain and action.height < due.height:
        return Explanation.of("raise_withheld", bid=due)
    *before, said = custom.read(view.auction().act(view.seat, action).calls, view.rules)
    if said.kind == "opening":
        shown = custom.holdings(said, (), view.agreements)
        if shown and not any(set(cards) <= set(view.hand) for cards in shown):
            return Explanation.of(_FALSE_OPENINGS[said.reads_as], bid=action, suit=action.strain)
        full = custom.opening(view.hand, action.strain, view.seat, before, view.rules) if shown else None
        if full and isinstance(full.action, Bid) and full.action.height > action.height:
            return Explanation.of("honours_hidden", bid=full.action)
    # Over the opponents' bid a raise may have to be higher than the hand, so only a free one can be false.
    elif said.kind == "raise" and before[-1].seat is view.seat.partner and before[-1].bid.strain is action.strain:
        told, values = custom.counted(view.hand, before, view.seat), custom.support_values(action.strain)
        held = sum(values.get(card, 0) for card in view.hand if card not in told)
        if said.added > held and action.height < CAPOT and view.agreements.of(view.seat).raises == "custom":
            return Explanation.of("false_raise", bid=action, points=said.added, held=held)
    return None


def _false_signal(view: View, card: Card, level: list[Card]) -> Explanation | None:
    false = signals.misleading(view)
    if card not in false or all(each in false for each in level):
        return None
    signal = signals.open_to(view)[card]
    if signal.asks and signal.holds:
        return Explanation.of("false_call", card=card, suit=signal.asks, target=signal.holds)
    if signal.lacks:
        return Explanation.of("false_denial", card=card, target=signal.lacks)
    return Explanation.of("false_third_trump" if signal.kind == "third_trump" else "false_no_third_trump", card=card)


def _ignored_call(view: View, card: Card, level: list[Card], plainly_worse: bool) -> Explanation | None:
    call = signals.asked(view)
    if not (call and call.is_call and call.asks) or card.suit is call.asks:
        return None
    # Drawing trumps or cashing a winner only puts the answer off, unless it costs.
    put_off = card not in plain_losers(view) and not plainly_worse
    if put_off or all(each.suit is not call.asks for each in level):
        return None
    return Explanation.of("call_ignored", seat=call.seat, suit=call.asks, card=call.card)
