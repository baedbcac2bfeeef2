"""How likely a hand makes the calls that were heard from it.

A call says something about every strain: that it was bid, or that it was not. Each of those is a small logistic
model of the hand, chosen by what the strain is to the caller and by who holds the contract.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from coinche.bots.conventions import custom
from coinche.bots.expert.card_sets import Floats, Ints, holding_table, product, suit_bytes
from coinche.game.actions import MIN_BID, Bid, Call, Move
from coinche.game.auction import Auction
from coinche.game.cards import RANKS, Strain
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.seats import Seat

OUTCOMES = 5
_MOST_HEEDED = 100
"""Only the last calls of a longer auction are read. People who bid for so long are not describing their cards."""
_UNEXPLAINED = 0.04
"""The share of calls that owe nothing to the hand. People break the custom, so no hand is ever ruled out."""


class Clue(NamedTuple):
    """What one call did about one strain."""

    situation: str
    strain: Strain
    standing: float
    """The height of the bid that stood, scaled so that 80 is 0 and 100 is 1."""
    outcome: int
    """0 if the call did nothing about the strain. Otherwise it tells which opening it was, or how big a raise."""


def clues(calls: Sequence[Move], rules: Rules) -> Iterator[tuple[Seat, list[Clue]]]:
    """The seat and the clues of each call, leaving out calls made while a coinche stood."""
    auction = Auction(rules, calls[0].seat if calls else None)
    for place, move in enumerate(calls):
        if place >= len(calls) - _MOST_HEEDED and not (auction.contract and auction.contract.coinched):
            messages = custom.read((*auction.calls, move), rules)
            found = (_clue(move, strain, auction.contract, messages) for strain in custom.strains(rules))
            yield move.seat, [clue for clue in found if clue]
        auction = auction.act(*move)


def _clue(move: Move, strain: Strain, contract: Contract | None, heard: Sequence[custom.Message]) -> Clue | None:
    """`heard` has the bids up to and with this call, and `contract` is the one that stood before it."""
    seat, action = move
    messages = heard[:-1] if isinstance(action, Bid) else heard
    height = action.height if isinstance(action, Bid) and action.strain is strain else 0
    ours = [said for said in messages if said.bid.strain is strain and said.seat.team is seat.team]
    standing = contract.bid.height if contract else MIN_BID
    against = contract is not None and contract.takers is not seat.team
    holder = "nobody" if contract is None else "theirs" if against else "ours"
    if contract and against and contract.bid.strain is strain and not ours:
        situation, outcome = "defend", int(action is Call.COINCHE)
    elif action is Call.COINCHE:
        return None
    elif not ours:
        # Which bids are left depends on the height reached.
        situation = f"new {holder}{min(standing, custom.TOP_MESSAGE) if against else ''}"
        outcome = height and min(4, ((heard[-1].reads_as or height) - MIN_BID) // 10 + 1)
    elif any(said.seat is seat for said in ours):
        situation, outcome = f"own {holder}", int(height > 0)
    else:
        situation, outcome = f"support {holder}", height and max(1, min(4, (height - ours[-1].bid.height) // 10))
    family = "suit" if strain in custom.SUIT_STRAINS else str(strain)
    return Clue(f"{family} {situation}", strain, (min(standing, 160) - MIN_BID) / 20, outcome)


def _holding_features() -> tuple[Floats, Floats]:
    """The features of each of a suit's 256 holdings: as trumps, and as any other suit."""
    has = dict(zip(RANKS, holding_table(np.eye(8)).T, strict=True))
    length = holding_table(np.ones(8))
    jack, nine, ace, ten = has["J"], has["9"], has["A"], has["10"]
    trumps = [jack, nine, ace, ten, jack * nine, jack * nine * ace, has["K"] * has["Q"]]
    lengths = [length >= cards for cards in (2, 3, 4, 5)]
    other = [ace, ten, ace * ten, jack, nine, jack * nine, length <= 1, length >= 4]
    return np.stack([*trumps, *lengths], axis=1), np.stack(other, axis=1)


_AS_TRUMPS, _AS_OTHER = _holding_features()
_SUIT_PLACES = {strain: place for place, strain in enumerate(custom.SUIT_STRAINS)}
FEATURES = _AS_TRUMPS.shape[1] + _AS_OTHER.shape[1] + 2


def features(hand: int, clue: Clue) -> list[float]:
    """What the model of this clue's situation sees."""
    holdings = [hand >> shift & 0xFF for shift in range(0, 32, 8)]
    trumps = _AS_TRUMPS[holdings.pop(_SUIT_PLACES[clue.strain])] if clue.strain in _SUIT_PLACES else 0 * _AS_TRUMPS[0]
    return [*trumps, *_AS_OTHER[holdings].sum(axis=0), clue.standing, 1]


class Model:
    """The model of one situation. A hand's odds are a product over its suits, so each holding is worked out once."""

    def __init__(self, weights: Floats) -> None:
        """`weights` has a row for each feature and a column for each outcome."""
        as_trumps, as_other, (self._standing, self._constant) = np.split(weights, [_AS_TRUMPS.shape[1], FEATURES - 2])
        self._trumps, self._other = np.exp(_AS_TRUMPS @ as_trumps), np.exp(_AS_OTHER @ as_other)

    def chances(self, clue: Clue, suits: Ints) -> Floats:
        """The chance of the clue's outcome, for each hand in `suit_bytes`."""
        odds = np.ones((suits.shape[1], OUTCOMES))
        for place, holdings in enumerate(suits):
            odds *= (self._trumps if place == _SUIT_PLACES.get(clue.strain) else self._other).take(holdings, axis=0)
        common = np.exp(clue.standing * self._standing + self._constant)
        chances: Floats = odds[:, clue.outcome] * common[clue.outcome] / product(odds, common)
        return chances


def likelihood(calls: Sequence[list[Clue]], hands: Ints, typical: Ints, models: Mapping[str, Model]) -> Floats:
    """The likelihood of one seat's calls, for each hand, up to a constant.

    The `typical` hands are drawn evenly. They tell how common each call is, and so how often it is made for no reason.
    """
    suits, total = suit_bytes(np.concatenate([hands, typical])), np.ones(len(hands))
    for call in calls:
        chance = np.ones(suits.shape[1])
        for clue in call:
            if model := models.get(clue.situation):
                chance *= model.chances(clue, suits)
        total *= chance[: len(hands)] / chance[len(hands) :].mean() + _UNEXPLAINED
        total /= total.max()
    return total
