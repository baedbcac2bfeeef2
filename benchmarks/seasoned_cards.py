"""What the seasoned player learns its cards from: deals played out after its own card, and after another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks import fit_instinct, network
from coinche import Deal
from coinche.bots import sight
from coinche.bots.card_bits import bits_of
from coinche.bots.expert import instinct
from coinche.bots.expert.card_sets import Ints
from coinche.bots.expert.instinct import Bytes, Singles
from coinche.bots.expert.lockstep import Lockstep, Words
from coinche.bots.expert.worth import Scale
from coinche.bots.extras import Extras, extras
from coinche.bots.seasoned.stakes import needed
from coinche.game.cards import PACK
from coinche.game.seats import SEATS

LEARNER = 1 << 8
"""A flag in `ROLE`, above those that a network sees. The other seats play as `instinct` thinks a club player would."""
_SMOOTHING = 0.8
_CURIOSITY = 0.7
"""The other card is drawn at this temperature, so it is most often one that the network finds nearly as good."""
_TRUMP_BELOTE = 0b1100
_CHUNK = 512


class Pool(NamedTuple):
    """Deals that play alike, ready for the first lead."""

    deals: Lockstep
    needed: Words
    """[known, deal]: the trick points that the takers need, to a seat that knows of no belote, and in truth."""
    margins: Singles
    """[deal, takers' points]: the takers' score less the defenders'."""

    def drawn(self, count: int, random: np.random.Generator) -> Pool:
        """Some of the deals, with each plain suit's low cards shuffled. The calls still fit, and the play is new."""
        picked = random.choice(len(self.margins), count)
        deals = self.deals.columns(picked)
        held = np.arange(256)[:, None] >> np.arange(8) & 1
        for suit in range(4):
            low = 2 if deals.pack.high_suits >> 8 * suit & 1 else 6 if deals.pack.trumps else 4
            table = (held @ (1 << np.r_[random.permutation(low), low:8])).astype(np.uint32)
            holdings = deals.seats[:, [sight.HAND, sight.DENIED]] >> 8 * suit & 0xFF
            deals.seats[:, [sight.HAND, sight.DENIED]] ^= (holdings ^ table[holdings]) << 8 * suit
        return Pool(deals, self.needed[:, picked], self.margins[picked])


class Duels(NamedTuple):
    """Positions, each with two cards and the points of score by which the first did better."""

    by_suit: Bytes
    """[position, suit, byte]"""
    whole: Bytes
    cards: Ints
    gains: Singles

    @classmethod
    def joined(cls, parts: Sequence[Duels]) -> Duels:
        return cls(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def pools(seeds: Iterable[int]) -> list[Pool]:
    alike: dict[object, list[Deal]] = defaultdict(list)
    for deal in fit_instinct.contracts(seeds):
        assert deal.play is not None
        alike[len(deal.play.ranking.high_suits), deal.rules.undertrump].append(deal)
    return [_pool(deals) for deals in alike.values()]


def _pool(deals: list[Deal]) -> Pool:
    needs, margins = [], []
    for deal in deals:
        assert deal.play is not None
        contract = deal.play.contract
        view = deal.view(contract.taker)
        counted = extras(view, contract, [bits_of(deal.play.hands[seat]) for seat in SEATS])
        needs.append([needed(deal.rules, contract, each) for each in (Extras((0, 0), (0, 0)), counted)])
        margins.append(Scale(view, for_match=False).margins(contract, counted, _SMOOTHING))
    return Pool(fit_instinct.in_step(deals), np.array(needs, np.uint32).T, np.array(margins, np.float32))


def play(pool: Pool, weights: list[Singles], random: np.random.Generator | None) -> tuple[Singles, Duels | None]:
    """The takers' margin in each deal. Given `random`, each learner's choice is also tried with another card."""
    deals, count, club = pool.deals, len(pool.margins), network.load(fit_instinct.WEIGHTS)
    origins, tried, signs = np.arange(count), [], []
    for _ in range(len(PACK)):
        legal = deals.legal()
        cards, choosing = np.bitwise_count(legal - 1).astype(np.int64), legal & (legal - 1) != 0
        learning = deals.rows[sight.ROLE] & LEARNER != 0
        if len(rows := np.flatnonzero(choosing & ~learning)):
            by_suit, whole = instinct.sight(deals.columns(rows))
            cards[rows] = _logits(club, by_suit, whole, legal[rows]).argmax(axis=1)
        if len(rows := np.flatnonzero(choosing & learning)):
            by_suit, whole = _sight(deals.columns(rows), pool.needed[:, origins[rows]])
            logits = _logits(weights, by_suit, whole, legal[rows])
            cards[rows] = logits.argmax(axis=1)
            if random and len(rows := rows[rows < count]):
                appeal = logits[: len(rows)] + _CURIOSITY * random.gumbel(size=(len(rows), len(PACK)))
                appeal[np.arange(len(rows)), cards[rows]] = -np.inf
                both = np.column_stack([cards[rows], appeal.argmax(axis=1)])
                tried.append(Duels(by_suit[:, : len(rows)].transpose(1, 0, 2), whole[: len(rows)], both, logits[:0, 0]))
                signs.append(np.where(deals.rows[sight.ROLE, rows] & sight.TAKING, 1, -1))
                deals = Lockstep(deals.pack, np.hstack([deals.rows, deals.rows[:, rows]]))
                origins, cards = np.r_[origins, rows], np.r_[cards, both[:, 1]]
        deals.play(cards)
    margins = pool.margins[origins, deals.takers_points()]
    if not tried:
        return margins, None
    gains = (np.concatenate(signs) * (margins[origins] - margins)[count:]).astype(np.float32)
    return margins[:count], Duels(*(array[gains != 0] for array in Duels.joined(tried)._replace(gains=gains)))


def _sight(deals: Lockstep, needs: Words) -> tuple[Bytes, Bytes]:
    by_suit, whole = instinct.sight(deals)
    known = (deals.rows[sight.HAND] | np.bitwise_or.reduce(deals.seats[:, sight.PLAYED])) & _TRUMP_BELOTE != 0
    race = sight.race(deals.rows, np.where(known, needs[1], needs[0]), instinct.translate)
    return by_suit, np.column_stack([whole, *race]).astype(np.uint8)


def _logits(weights: list[Singles], by_suit: Bytes, whole: Bytes, legal: Words) -> Singles:
    """[position, card], from the network's last head."""
    chunks = (slice(at, at + _CHUNK) for at in range(0, len(whole), _CHUNK))
    outputs = np.hstack([network.Pass(weights, by_suit[:, each], whole[each]).outputs[..., -8:] for each in chunks])
    return np.where(instinct.cards_in(legal), outputs.transpose(1, 0, 2).reshape(-1, len(PACK)), -np.inf)
