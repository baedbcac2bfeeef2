"""The seasoned player's choice of card: at a glance, and in the last tricks by playing out its best few."""

from __future__ import annotations

from typing import NamedTuple

from coinche.bots.club import cardplay
from coinche.bots.club.following import explain_follow
from coinche.bots.club.leading import explain_lead
from coinche.bots.club.position import Position
from coinche.bots.conventions import signals
from coinche.bots.prices import card_prices
from coinche.bots.reasons import Decision, because
from coinche.bots.seasoned import glances, playouts, stakes
from coinche.bots.seasoned.playouts import Estimate
from coinche.bots.seasoned.position import column_of, pack_for
from coinche.game.actions import CAPOT
from coinche.game.cards import Card
from coinche.game.view import View

_POINTS_PER_LOGIT = 12.0
_HABIT = 1.0
"""The points of score by which another card must beat the club player's."""
_PLAYED_OUT_FROM = 4
"""The tricks after which it plays cards out. Before that its effort covers too few layouts to better a glance."""
_MOST_TRIED = 3
_GLANCE_ERROR = 16.0
"""The points by which a glance may misjudge the gap between two cards."""
_UNSEEN = 150.0
"""The points that a layout not yet drawn might swing. A few that all agree prove less than they seem to."""


class Choice(NamedTuple):
    decision: Decision
    estimate: Estimate | None = None
    """The play-outs behind it, if there were any."""


def choose_card(view: View, seed: int) -> Choice:
    assert view.contract is not None
    usual = cardplay.choose_card(view)
    # The networks learnt to play for points, and a capot or générale is for every trick.
    if sum(isinstance(action, Card) for action in view.legal) == 1 or view.contract.bid.height >= CAPOT:
        return Choice(usual)
    position, pack = Position(view), pack_for(view.rules, view.contract.bid.strain)
    now = column_of(view, pack)
    logits = glances.own_logits(now, pack, stakes.needed(view.rules, view.contract, stakes.extras_in(view, pack, now)))
    glance, prices = {pack.cards[n]: _POINTS_PER_LOGIT * logit for n, logit in logits.items()}, card_prices(view)
    leanings = {card: prices.get(card, 0) + _HABIT * (card is usual.action) for card in glance}
    ranked = sorted(glance, key=lambda card: -glance[card] - leanings[card])
    if len(view.tricks) < _PLAYED_OUT_FROM:
        return Choice(_explained(position, ranked[0], usual))
    estimate = playouts.estimate(position, pack, now, ranked[:_MOST_TRIED], seed)

    def worth(card: Card) -> float:
        # The glance and the play-outs each count for as much as they are sure.
        (gain, error), unseen = estimate.gain(card, over=ranked[0]), _UNSEEN / estimate.layouts
        doubt, glanced = error * error + unseen * unseen, glance[card] - glance[ranked[0]]
        return gain + (glanced - gain) * doubt / (doubt + _GLANCE_ERROR * _GLANCE_ERROR) + leanings[card]

    return Choice(_explained(position, max(estimate.margins, key=worth), usual, estimate), estimate)


def _explained(position: Position, card: Card, usual: Decision, estimate: Estimate | None = None) -> Decision:
    if card is usual.action:
        return usual
    if signal := signals.explained(position.view, card):
        return signal
    gain = round(estimate.gain(card, Card(usual.action))[0]) if estimate and usual.action in estimate.margins else 0
    if gain > 0:
        return because(card, "sampled_card", points=gain, card=usual.action)
    return explain_follow(position, card) if position.trick.cards else explain_lead(position, card)
