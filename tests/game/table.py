"""Shorthand for setting up deals."""

import random

import pytest

from coinche import Deal, IllegalAction, Rules
from coinche.game.actions import parse_action
from coinche.game.cards import PACK
from coinche.game.contract import Contract
from coinche.game.scoring import Tally, score
from coinche.game.seats import Seat, Team


def dealt(S="", E="", N="", W="", **options):
    """A deal by West. What a hand lacks is filled from the rest of the pack."""
    hands = {seat: cards.split() for seat, cards in zip("SENW", (S, E, N, W), strict=True)}
    rest = [card for card in PACK if not any(card in hand for hand in hands.values())]
    for hand in hands.values():
        while len(hand) < 8:
            hand.append(rest.pop())
    return Deal.new(Rules(**options), "W", hands)


def turned(card, **options):
    """A deal of Belote by West, with this card turned. The hands, and then the stock, are the rest in pack order."""
    rest = [each for each in PACK if each != card]
    hands = {seat: rest[5 * n : 5 * n + 5] for n, seat in enumerate("SENW")}
    return Deal.new(Rules.preset("belote", **options), "W", hands, stock=[card, *rest[20:]])


def after(deal, moves):
    for move in moves.split():
        deal = deal.act(*move.split(":"))
    return deal


def taken(deal, bid):
    """Bid by South, and passed by the others."""
    deal = deal.act("S", bid)
    while deal.turn and not deal.play:
        deal = deal.act(deal.turn, "pass")
    return deal


def finished(game, seed=0):
    """A deal or a match's deal, ended by random cards. The first seat to speak bids or takes, if nobody has."""
    chance = random.Random(seed)
    while seat := game.turn:
        view = game.view(seat)
        call = "pass" if view.contract else view.legal[-1] if view.turned else "80H"
        action = chance.choice(view.legal) if view.phase == "play" else call
        game = game.act(seat, action)
    return game


def legal(deal, seat=None):
    return set(deal.legal(seat or deal.turn))


def words(text):
    return set(text.split())


def refusal(deal, move):
    with pytest.raises(IllegalAction) as raised:
        after(deal, move)
    return raised.value


def result(bid, took, doubles=0, belote=(0, 0), said=(0, 0), alone=False, **options):
    """South's contract. The takers took `all` the tricks, `none`, or some worth this much."""
    points = {"all": 162, "none": 0}.get(took, took)
    tallies = {
        Team.NS: Tally(points, took == "all", alone, said[0], belote[0]),
        Team.EW: Tally(162 - points, took == "none", False, said[1], belote[1]),
    }
    rules = Rules.preset("belote" if bid.startswith("take") else "standard", **options)
    return score(rules, Contract(Seat.S, parse_action(bid), doubles > 0, doubles > 1), tallies)
