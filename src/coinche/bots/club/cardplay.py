"""The club player's choice of card: the habits a partner counts on come first, then the value of each card."""

from __future__ import annotations

from coinche.bots.club.following import follow
from coinche.bots.club.leading import lead
from coinche.bots.club.position import Position
from coinche.bots.reasons import Decision, because
from coinche.game.actions import GENERALE
from coinche.game.cards import Card
from coinche.game.view import View


def choose_card(view: View) -> Decision:
    cards = [action for action in view.legal if isinstance(action, Card)]
    if len(cards) == 1:
        return because(cards[0], "only_card")
    position = Position(view)
    contract = position.contract
    if contract.bid.height == GENERALE and contract.taker is position.partner and position.for_capot:
        return because(_out_of_the_way(position), "help_generale")
    return follow(position) if position.trick.cards else lead(position)


def _out_of_the_way(position: Position) -> Card:
    """The card that least hinders partner's générale.

    A lead is the card that partner can most easily beat. Otherwise it is the best card that loses this trick, since
    that one is the likeliest to win a later trick.
    """
    trick, ranking = position.trick, position.ranking
    cards = sorted(position.cards, key=lambda card: card.suit is position.trumps)
    if trick.best is None:
        return max(position.cards, key=lambda card: 1 - position.lacks(position.partner, position.above(card)))
    losers = [card for card in cards if not ranking.beats(card, trick.best)]
    return losers[-1] if losers else cards[0]
