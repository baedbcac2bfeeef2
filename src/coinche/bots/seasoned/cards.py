"""The seasoned player's choice of card."""

from __future__ import annotations

from coinche.bots.club import Club
from coinche.bots.club.following import explain_follow
from coinche.bots.club.leading import explain_lead
from coinche.bots.club.position import Position
from coinche.bots.conventions import signals
from coinche.bots.conventions.card_prices import card_prices
from coinche.bots.reasons import Decision
from coinche.bots.seasoned import network
from coinche.bots.seasoned.position import pack_for, replay
from coinche.bots.sight import HAND
from coinche.game.actions import CAPOT
from coinche.game.view import View

_HABIT = 0.7
_PRICE = 0.35


def choose_card(view: View, seed: int) -> Decision:
    usual = Club().decide(view)
    assert usual is not None and view.contract is not None and view.trick is not None
    if len(view.legal) == 1 or view.contract.bid.height >= CAPOT:
        return usual
    pack, column, prices = pack_for(view.rules, view.contract.bid.strain), replay(view)[-1], card_prices(view)
    column[HAND] = pack.bits(view.hand)
    scores = {pack.cards[n]: each for n, each in network.scores(network.look(column, pack), pack.legal(column)).items()}
    card = max(scores, key=lambda card: scores[card][0] + _HABIT * scores[card][1] + _PRICE * prices.get(card, 0))
    if usual.action.startswith(card):
        return usual
    if view.trick.cards:
        return signals.explained(view, card) or explain_follow(Position(view), card)
    return explain_lead(Position(view), card)
