"""Ways that the hidden cards could lie, drawn evenly from all those that the rules and the play leave open."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from coinche.bots.expert.card_sets import PLACES, Floats, Ints, bits_of
from coinche.bots.knowledge import Knowledge
from coinche.game.cards import PACK, Card
from coinche.game.dealing import CARDS_TO_TAKE
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View


def draw_layouts(view: View, count: int, random: np.random.Generator) -> Ints:
    """[layout, seat]: the cards still held. In a six-card auction that includes two guessed ones for the viewer."""
    if view.phase == "auction":
        return _before_the_play(view, CARDS_TO_TAKE if view.turned else 8, count, random)
    knowledge = Knowledge.of(view)
    layouts = _share_out(knowledge.holders, knowledge.sizes, count, random)
    layouts[:, SEATS.index(view.seat)] = bits_of(view.hand)
    return layouts


def played_by(view: View) -> Ints:
    """[seat]: the cards that each has played."""
    plays = [play for trick in (*view.tricks, view.trick) if trick for play in trick.plays]
    return np.array([bits_of(card for player, card in plays if player is seat) for seat in SEATS], dtype=np.int64)


def draw_late_cards(view: View, held: Ints, random: np.random.Generator) -> Ints:
    """[layout, seat, 3]: the cards that follow these five-card hands if the viewer takes, the turned card last."""
    assert view.turned is not None
    turned, pack = 1 << PLACES[view.turned], 1 << np.arange(len(PACK))
    unseen = (held.sum(axis=1)[:, None] + turned) & pack == 0
    stocks = random.permuted(np.broadcast_to(pack, unseen.shape)[unseen].reshape(len(held), -1), axis=1)
    return np.insert(stocks, 3 * SEATS.index(view.seat) + 2, turned, axis=1).reshape(-1, 4, 3)


def _before_the_play(view: View, size: int, count: int, random: np.random.Generator) -> Ints:
    hidden = np.array([1 << PLACES[card] for card in PACK if card not in (*view.hand, view.turned)], dtype=np.int64)
    packs = random.permuted(np.tile(hidden, (count, 1)), axis=1)
    layouts = np.empty((count, 4), dtype=np.int64)
    for place, seat in enumerate(view.seat.round[1:]):
        layouts[:, SEATS.index(seat)] = packs[:, size * place : size * (place + 1)].sum(axis=1)
    layouts[:, SEATS.index(view.seat)] = bits_of(view.hand) + packs[:, 3 * size : 4 * size - len(view.hand)].sum(axis=1)
    return layouts


def _share_out(
    holders: Mapping[Card, Sequence[Seat]], sizes: Mapping[Seat, int], count: int, random: np.random.Generator
) -> Ints:
    """Each card goes to a seat in proportion to the ways of placing the rest, so no draw is wasted or favoured."""
    seats = tuple(sizes)
    allowed = tuple(tuple(seat in possible for seat in seats) for possible in holders.values())
    ways = _ways(allowed)
    first, second = (np.full(count, sizes[seat] + 1) for seat in seats[:2])
    layouts = np.zeros((count, 4), dtype=np.int64)
    for n, card in enumerate(holders):
        lot = random.random(count) * ways[n, first, second]
        for_first = ways[n + 1, first - 1, second] * allowed[n][0]
        to_first = lot < for_first
        to_second = ~to_first & (lot < for_first + ways[n + 1, first, second - 1] * allowed[n][1])
        first, second = first - to_first, second - to_second
        for seat, gets in zip(seats, (to_first, to_second, ~(to_first | to_second)), strict=True):
            layouts[:, SEATS.index(seat)] += gets.astype(np.int64) << PLACES[card]
    return layouts


def _ways(allowed: Sequence[Sequence[bool]]) -> Floats:
    """[n, a + 1, b + 1]: the ways to place the cards from the nth on, a with the first seat and b with the second."""
    ways = np.zeros((len(allowed) + 1, 10, 10))
    ways[-1, 1, 1] = 1
    for n in reversed(range(len(allowed))):
        first, second, third = allowed[n]
        later = ways[n + 1]
        ways[n, 1:, 1:] = first * later[:-1, 1:] + second * later[1:, :-1] + third * later[1:, 1:]
    return ways
