"""Fit the network that stands for the other players. It rewrites `instinct.npz`, in about 20 processor minutes.

A first network learns from the club player's deals, and then plays many more against itself. The solver marks every
card of every deal.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks import network
from benchmarks.network import Lessons
from coinche import Deal, Rules
from coinche.bots import create, sight
from coinche.bots.card_bits import bits_of
from coinche.bots.club import bidding
from coinche.bots.expert import instinct, lockstep
from coinche.bots.expert.cards import card_of
from coinche.bots.expert.lockstep import Lockstep
from coinche.game.actions import CAPOT
from coinche.game.agreements import Agreement, Agreements
from coinche.game.cards import PACK, Card
from coinche.game.seats import SEATS
from coinche.solver import solve

WEIGHTS = Path(instinct.__file__).with_suffix(".npz")
_PRESETS = ("standard", "tournament", "sa-ta", "belote", "standard", "tournament", "sa-ta")
_SWEEP_AS_POINTS = 180
_DARINGS = 16
_AT_ONCE = 2000
_CLUB = create("club")
# The sampler reads the calls in the play by each side's own partner card, so the network must learn none.
_NO_SIGNALS = Agreements(Agreement("none"), Agreement("none"))


def contracts(seeds: Iterable[int]) -> Iterator[Deal]:
    """Deals ready for the first lead. Club players bid them, more or less daringly, under the presets in turn."""
    for seed in seeds:
        deal = Deal.new(Rules.preset(_PRESETS[seed % len(_PRESETS)]), dealer=SEATS[seed % 4], seed=seed)
        while deal.turn and not deal.play:
            view = deal.view(deal.turn)
            call = (
                _CLUB.decide(view) if deal.turned else bidding.choose_call(view.hand, view.auction(), seed % _DARINGS)
            )
            assert call is not None
            deal = deal.act(deal.turn, call.action)
        if deal.play and deal.play.contract.bid.height < CAPOT:
            yield deal


def lessons(seeds: range, by_club: bool, random: np.random.Generator) -> Lessons:
    parts: list[Lessons] = []
    for start in range(0, len(seeds), _AT_ONCE):
        alike = defaultdict(list)
        for deal in contracts(seeds[start : start + _AT_ONCE]):
            pack = _pack(deal)
            alike[pack.trumps, pack.high_suits, pack.undertrump].append(deal)
        parts += [part for deals in alike.values() for part in _play(deals, by_club, random)]
    return Lessons.joined(parts)


def in_step(deals: list[Deal]) -> Lockstep:
    columns = []
    for deal in deals:
        assert deal.play is not None and deal.turn is not None
        column = [*sight.opening_column(deal.rules, deal.dealer, deal.calls, deal.play.contract, deal.turned)]
        hands = np.array([bits_of(deal.play.hands[seat]) for seat in deal.turn.round])
        column[sight.HAND : sight.TABLE : sight.FIELDS] = _pack(deal).sets(hands).tolist()
        columns.append(column)
    return Lockstep(_pack(deals[0]), np.array(columns, np.uint32).T.copy())


def _pack(deal: Deal) -> lockstep.Pack:
    assert deal.contract is not None
    return lockstep.pack_for(deal.rules, deal.contract.bid.strain)


def _play(deals: list[Deal], by_club: bool, random: np.random.Generator) -> Iterator[Lessons]:
    """The lessons of each turn. One card in twenty is random, so that the network also meets odd positions."""
    steps, numbers = in_step(deals), [_pack(deal).numbers for deal in deals]
    spelt = [sorted(PACK, key=each.__getitem__) for each in numbers]
    for _ in range(len(PACK) - 4):
        legal = steps.legal()
        (choosing,) = np.nonzero(legal & (legal - 1))
        losses, usual = np.zeros((len(deals), len(PACK)), np.uint8), np.full(len(deals), -1, np.int8)
        for row in choosing.tolist():
            deal = deals[row]
            assert deal.turn is not None and deal.contract is not None
            sign = 1 if deal.turn.team is deal.contract.takers else -1
            values = {numbers[row][card]: sign * min(value, _SWEEP_AS_POINTS) for card, value in solve(deal).items()}
            losses[row, list(values)] = [max(values.values()) - value for value in values.values()]
            if by_club:
                usual[row] = numbers[row][_usual(deal)]
        by_suit, whole = instinct.sight(steps)
        yield Lessons(by_suit.transpose(1, 0, 2), whole, legal, losses, usual).only(choosing)
        appeal = 99 * (usual[:, None] == np.arange(len(PACK))) if by_club else 2 * instinct.scores(steps)[0]
        appeal = appeal * (random.random((len(deals), 1)) > 0.05) + random.gumbel(size=appeal.shape)
        cards = np.where(instinct.cards_in(legal), appeal, -np.inf).argmax(axis=1)
        steps.play(cards)
        deals = [deal.act(str(deal.turn), spelt[row][cards[row]]) for row, deal in enumerate(deals)]


def _usual(deal: Deal) -> Card:
    decision = _CLUB.decide(deal.view(str(deal.turn)).under(_NO_SIGNALS))
    assert decision is not None
    return card_of(decision.action)


def main() -> None:
    random = np.random.default_rng(0)
    weights = network.new_weights(random, sight.SUIT_BYTES, sight.DEAL_BYTES, 8 * sight.HEADS)
    network.train(weights, lessons(range(100_000, 104_000), True, random), 8, random)
    network.store(weights, WEIGHTS)
    own, clubs = lessons(range(110_000, 160_000), False, random), lessons(range(170_000, 178_000), True, random)
    network.train(weights, Lessons.joined([clubs, own]), 12, random)
    network.store(weights, WEIGHTS)


if __name__ == "__main__":
    main()
