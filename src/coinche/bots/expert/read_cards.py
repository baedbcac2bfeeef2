"""How likely a hand makes the cards that were played from it, its calls to partner included.

A player is taken to be of one of a few kinds for the whole deal, and the cards themselves tell which.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coinche.bots import sight
from coinche.bots.conventions import signals
from coinche.bots.conventions.signals import Signal
from coinche.bots.expert import instinct, lockstep
from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.expert.instinct import Singles
from coinche.bots.expert.lockstep import Lockstep, Pack, Words
from coinche.game.cards import PACK
from coinche.game.seats import SEATS, Seat
from coinche.game.view import PublicView, View


class Kind(NamedTuple):
    """A kind of player, by how far it goes by each of `instinct`'s two scores."""

    share: float
    worth: float
    habit: float
    careless: float
    """The share of its cards that are picked at random. So no hand is ever ruled out."""


KINDS = (Kind(0.4, 0.1, 0.5, 0.02), Kind(0.45, 0.3, 0.3, 0.03), Kind(0.15, 0.05, 0.15, 0.1))
"""One who plays by habit, one who works it out, and one who hardly looks."""
# These are the chances that a player knows the calls in the play. A partner has agreed to them.
PARTNER_KNOWS, OPPONENT_KNOWS = 0.9, 0.6
# Whoever knows them is so many times as ready to make a true call, and to give a false signal.
_TRUE_CALL, _FALSE_SIGNAL = 30.0, 0.1


class Choices(NamedTuple):
    """One seat's plays, as each would have looked from each of some hands. An option is a card that was legal there."""

    turns: Ints
    """[option]: which play from which hand."""
    scores: Singles
    """[head, option]"""
    leanings: Singles
    """[option]: what multiplies its chance for a player who knows the calls."""
    taken: Ints
    """[play, hand]: the option that was played."""


def likelihood(view: View, dealt: Ints) -> Floats:
    """The chance of the cards that the other three have played, for each layout."""
    total, history = np.ones(len(dealt)), lockstep.replay(view)
    for seat in view.seat.round[1:]:
        hands, places = np.unique(dealt[:, SEATS.index(seat)], return_inverse=True)
        if made := choices(view, history, seat, hands):
            knows = PARTNER_KNOWS if seat is view.seat.partner else OPPONENT_KNOWS
            total *= np.sum([kind.share * chance(made, kind, knows) for kind in KINDS], axis=0)[places]
    return total


def choices(view: PublicView, history: Lockstep, seat: Seat, dealt: Ints) -> Choices | None:
    """`history` is the view's replay, and `dealt` has whole hands that could have made this seat's plays."""
    assert view.trick is not None
    plays = (play for trick in (*view.tricks, view.trick) for play in trick.plays)
    if not (played := {card: place for place, (player, card) in enumerate(plays) if player is seat}):
        return None
    pack, steps = history.pack, history.columns(np.repeat(list(played.values()), len(dealt)))
    steps.rows[sight.HAND] = np.tile(pack.sets(dealt), len(played)) & ~steps.rows[sight.PLAYED]
    legal = steps.legal()
    scores = np.zeros((sight.HEADS, len(legal), len(PACK)), np.float32)
    if len(choosing := np.nonzero(legal & (legal - 1))[0]):
        scores[:, choosing] = instinct.scores(steps.columns(choosing))
    leanings = np.ones((len(played), len(dealt), len(PACK)), np.float32)
    for signal in signals.heard(view):
        if signal.seat is seat and signal.kind != "lead":
            play = list(played).index(signal.card)
            hands = steps.rows[sight.HAND].reshape(len(played), -1)[play]
            for other in (each for each in signals.in_place_of(view, signal) if each.kind != "nothing"):
                true = _is_true(other, hands, pack)
                leanings[play, :, pack.numbers[other.card]] = np.where(true, _TRUE_CALL**other.is_call, _FALSE_SIGNAL)
    options = np.flatnonzero(instinct.cards_in(legal))
    taken = len(PACK) * np.arange(len(legal)).reshape(len(played), -1) + [[pack.numbers[card]] for card in played]
    flat_scores = scores.reshape(sight.HEADS, -1)[:, options]
    return Choices(options // len(PACK), flat_scores, leanings.ravel()[options], np.searchsorted(options, taken))


def chance(made: Choices, kind: Kind, knows: float) -> Floats:
    """The chance that a player of this kind plays these cards, from each hand."""

    def shares(appeals: Floats) -> Floats:
        return appeals / np.bincount(made.turns, appeals)[made.turns]

    worth, habit = made.scores.astype(np.float64)
    thoughtful = shares(np.exp(kind.worth * worth + kind.habit * habit))
    unaware = (1 - kind.careless) * thoughtful + kind.careless * shares(np.ones(len(worth)))
    aware = shares(unaware * made.leanings)
    total: Floats = knows * aware[made.taken].prod(axis=0) + (1 - knows) * unaware[made.taken].prod(axis=0)
    return total


def _is_true(signal: Signal, hands: Words, pack: Pack) -> NDArray[np.bool]:
    """`Signal.is_true` for many hands. It turns on one card, or else on the trumps."""
    shown = signal.holds or signal.lacks
    about = [shown] if shown else [card for card in PACK if pack.trumps >> pack.numbers[card] & 1]
    holdings, places = np.unique(hands & sum(1 << pack.numbers[card] for card in about), return_inverse=True)
    held = ([card for card in about if holding >> pack.numbers[card] & 1] for holding in holdings.tolist())
    return np.array([signal.is_true(each) for each in held])[places]
