"""Deals played to their end by `instinct`, each seat seeing only its own cards.

The solver lets everyone see every card, so it never has to guess, and never gains from another's guess. These do.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from coinche.bots import sight
from coinche.bots.card_bits import PLACES
from coinche.bots.expert import instinct, lockstep
from coinche.bots.expert.card_sets import Ints
from coinche.bots.expert.lockstep import Lockstep
from coinche.game.actions import Move
from coinche.game.cards import PACK, Card
from coinche.game.contract import Contract
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View

_HABIT = 0.7
"""How much the club player's habits count in a choice of card, beside its worth."""


def after_cards(view: View, held: Ints, cards: Sequence[Card]) -> Ints:
    """[layout, card of `PACK`]: the takers' points after each of these cards, in the form that the solver gives."""
    now = lockstep.replay(view).columns(np.full(len(held) * len(cards), -1))
    now.seats[:, sight.HAND] = np.repeat(now.pack.sets(_from(view.seat, held)), len(cards), axis=1)
    now.play(np.tile([now.pack.numbers[card] for card in cards], len(held)))
    points = np.full((len(held), len(PACK)), -1)
    points[:, [PLACES[card] for card in cards]] = finish(now).reshape(len(held), len(cards))
    return points


def after_calls(view: View, auctions: Sequence[tuple[tuple[Move, ...], Contract]], dealt: list[list[int]]) -> Ints:
    """The takers' points in each layout, after the calls and in the contract that go with it."""
    rules, alike = view.rules, defaultdict(list)
    columns = np.array([sight.opening_column(rules, view.dealer, *each, view.turned) for each in auctions]).T
    hands, points = _from(view.dealer.next, np.array(dealt)), np.empty(len(dealt), np.int64)
    strains = np.array([contract.bid.strain.value for _, contract in auctions])
    for strain in dict.fromkeys(contract.bid.strain for _, contract in auctions):
        pack, (places,) = lockstep.pack_for(rules, strain), np.nonzero(strains == strain.value)
        columns[sight.HAND : sight.TABLE : sight.FIELDS, places] = pack.sets(hands[:, places])
        alike[pack.trumps, pack.high_suits].append((pack, places))
    for packs in alike.values():
        places = np.concatenate([each for _, each in packs])
        points[places] = finish(Lockstep(packs[0][0], columns.astype(np.uint32)).columns(places))
    return points


def finish(deals: Lockstep) -> Ints:
    """Play these deals out, and give the takers' points."""
    for _ in range(int(deals.rows[sight.PLAYS, 0]), len(PACK)):
        legal = deals.legal()
        cards = np.bitwise_count(legal - 1).astype(np.int64)
        (choosing,) = np.nonzero(legal & (legal - 1))
        if len(choosing):
            worth, habit = instinct.scores(deals.columns(choosing))
            cards[choosing] = np.where(instinct.cards_in(legal[choosing]), worth + _HABIT * habit, -np.inf).argmax(1)
        deals.play(cards)
    return deals.takers_points()


def _from(first: Seat, hands: Ints) -> Ints:
    """[seat, layout], in order of play from this seat."""
    return hands[:, [SEATS.index(seat) for seat in first.round]].T
