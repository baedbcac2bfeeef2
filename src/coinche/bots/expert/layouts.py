"""Ways that the hidden cards could lie, drawn from all those that the rules and the play leave open."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from coinche.bots.card_bits import PLACES, bits_of
from coinche.bots.expert.card_sets import Floats, Ints
from coinche.bots.extras import Extras, extras
from coinche.bots.knowledge import Knowledge
from coinche.game.cards import PACK, Card
from coinche.game.contract import Contract
from coinche.game.dealing import CARDS_TO_TAKE
from coinche.game.seats import SEATS
from coinche.game.view import View


def draw_layouts(view: View, count: int, random: np.random.Generator) -> Ints:
    """[layout, seat]: the cards still held, all layouts being equally likely.

    In a six-card auction that includes two guessed cards for the viewer.
    """
    if view.phase == "auction":
        return _before_the_play(view, CARDS_TO_TAKE if view.turned else 8, count, random)
    holders = Knowledge.of(view).holders
    return draw_leaning(
        view, np.array([[seat in holders.get(card, ()) for card in PACK] for seat in SEATS]), count, random
    )


def all_dealt(view: View) -> bool:
    """Whether every hidden card is in one of the other three hands."""
    return view.phase == "play" or len(view.hand) == 8


def draw_leaning(view: View, leanings: Floats, count: int, random: np.random.Generator) -> Ints:
    """Layouts once `all_dealt`, each as likely as the product of its cards' `leanings`, which are by [seat, card].

    Each card goes to a seat in proportion to the ways of placing the rest, so no draw is wasted.
    """
    others = [SEATS.index(seat) for seat in view.seat.round[1:]]
    (hidden,) = np.nonzero(leanings[others].any(axis=0))
    odds = leanings[others][:, hidden].T.astype(np.float64)
    ways, sizes = _ways(odds), 8 - np.bitwise_count(played_by(view)[others]).astype(np.int64)
    # `room` is an index into one card's `ways`, for the cards that the first two seats have still to get.
    room = np.full(count, 10 * (sizes[0] + 1) + sizes[1] + 1)
    layouts = np.zeros((4, count), dtype=np.int64)
    for n, place in enumerate(hidden.tolist()):
        lot, later = random.random(count) * ways[n].take(room), ways[n + 1]
        lot -= odds[n, 0] * later.take(room - 10)
        to_first = lot < 0
        to_second = ~to_first & (lot < odds[n, 1] * later.take(room - 1))
        room -= 10 * to_first + to_second
        layouts[others[0]] += to_first * (1 << place)
        layouts[others[1]] += to_second * (1 << place)
    layouts[others[2]] = (1 << hidden).sum() - layouts.sum(axis=0)
    layouts[SEATS.index(view.seat)] = bits_of(view.hand)
    return layouts.T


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


def by_extras(view: View, contract: Contract, dealt: Ints, declaring: bool = True) -> Iterator[tuple[Extras, Ints]]:
    """The rows of the layouts, in groups that have the same extras."""
    telling = dealt
    if view.tricks or not view.rules.announcements:
        queens = sum(1 << PLACES[Card("Q" + suit)] for suit in view.rules.ranking(contract.bid.strain).high_suits)
        telling = dealt & dealt >> 1 & queens
    _, firsts, groups = np.unique(telling, axis=0, return_index=True, return_inverse=True)
    rows: dict[Extras, list[int]] = defaultdict(list)
    for group, first in enumerate(firsts.tolist()):
        rows[extras(view, contract, dealt[first].tolist(), declaring)].append(group)
    return ((counted, np.flatnonzero(np.isin(groups, alike))) for counted, alike in rows.items())


def _before_the_play(view: View, size: int, count: int, random: np.random.Generator) -> Ints:
    hidden = np.array([1 << PLACES[card] for card in PACK if card not in (*view.hand, view.turned)], dtype=np.int64)
    packs = random.permuted(np.tile(hidden, (count, 1)), axis=1)
    layouts = np.empty((count, 4), dtype=np.int64)
    for place, seat in enumerate(view.seat.round[1:]):
        layouts[:, SEATS.index(seat)] = packs[:, size * place : size * (place + 1)].sum(axis=1)
    layouts[:, SEATS.index(view.seat)] = bits_of(view.hand) + packs[:, 3 * size : 4 * size - len(view.hand)].sum(axis=1)
    return layouts


def _ways(odds: Floats) -> Floats:
    """[n, a + 1, b + 1]: the ways to place the cards from the nth on, a with the first seat and b with the second."""
    ways = np.zeros((len(odds) + 1, 10, 10))
    ways[-1, 1, 1] = 1
    for n in reversed(range(len(odds))):
        first, second, third = odds[n]
        later = ways[n + 1]
        ways[n, 1:, 1:] = first * later[:-1, 1:] + second * later[1:, :-1] + third * later[1:, 1:]
    return ways
