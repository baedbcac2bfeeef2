"""A seat's view as numbers, for learning.

Trained models depend on the place of every number, so the layout is written out here and follows nothing in `game`.
Never edit these lists: a game that they cannot express needs a new layout beside this one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coinche.game.actions import Action, Call, parse_action
from coinche.game.options import Value, spell
from coinche.game.rules import OPTIONS, Rules
from coinche.game.view import View

Observation = dict[str, NDArray[Any]]

# A choice has a place for each of these values. A number has one place, and is divided by the integer given here.
_OPTIONS: Mapping[str, tuple[Value, ...] | int] = {
    "shuffle": ("always", "optional", "never"),
    "packets": ("3-2-3", "3-3-2", "2-3-3", "4-4"),
    "two_stage": (False, True),
    "coinche": ("any-time", "in-turn", "open"),
    "max_bid": 650,
    "capot_coinche": ("no", "bid", "total"),
    "no_trumps": (False, True),
    "all_trumps": (False, True),
    "all_trumps_values": ("14-9-6-5-3-1", "13-9-6-5-3-2"),
    "ranked_suits": (False, True),
    "generale": (False, True),
    "generale_points": 5000,
    "generale_leads": (True, False),
    "undertrump": (True, False),
    "raise_over_partner": (True, False),
    "belote": ("takers", "both", "none"),
    "belote_forfeit": (False, True),
    "announcements": (False, True),
    "announcement_tie": ("first", "cancel"),
    "announce_beaten": (True, False),
    "extra_two": ("at-80", "never", "always"),
    "must_outscore": (False, True),
    "scoring": ("points-and-bid", "bid", "points"),
    "coinche_doubles": ("bid", "total"),
    "coinched_takes_all": (False, True),
    "surcoinche_factor": (4, 3),
    "unbid_capot": ("takers", "both", "none"),
    "failed_capot": (500, 410),
    "rounding": (True, False),
    "target": 100_000,
    "tie": ("last-deal", "play-on"),
}
_PHASES = ("auction", "play", "over")
_SEATS = ("S", "E", "N", "W")
_CALLS = ("pass", "coinche", "surcoinche")
_HEIGHTS = (*map(str, range(80, 651, 10)), "capot", "generale")
_STRAINS = ("C", "D", "H", "S", "NT", "AT")
_SUITS = ("S", "H", "D", "C")
_RANKS = ("7", "8", "9", "10", "J", "Q", "K", "A")
_BELOTE_WORDS = ("belote", "rebelote")
_MOST_DECLARED = 350

_BIDS = {bid: place for place, bid in enumerate(height + strain for height in _HEIGHTS for strain in _STRAINS)}
_CARDS = {card: place for place, card in enumerate(rank + suit for suit in _SUITS for rank in _RANKS)}
_SILENT_CARDS = tuple(f"{rank}{suit}/silent" for suit in _SUITS for rank in ("Q", "K"))

ACTIONS: tuple[Action, ...] = tuple(map(parse_action, (*_CALLS, "declare", *_BIDS, *_CARDS, *_SILENT_CARDS)))
SIZE = 2215
_NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


def check_fits(rules: Rules) -> None:
    """Raises `ValueError` if the layout cannot express these rules.

    An option that it lacks may stay at its default, which is always the game as it was before that option.
    """
    for name, value in rules.options().items():
        places = _OPTIONS.get(name, (OPTIONS[name].default,))
        if not (value in places if isinstance(places, tuple) else 0 <= int(value) <= places):
            raise ValueError(f"The observation's layout has no place for {name} = {spell(value)}")


def observe(view: View) -> Observation:
    """The view's numbers and its mask of actions. Off turn, a pass beside a coinche stands for saying nothing."""
    check_fits(view.rules)
    for action in (*view.legal, *(move.action for move in view.actions)):
        if action not in _NUMBERS:
            raise ValueError(f"The observation's layout has no place for the action {action}")
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[_NUMBERS[action] for action in view.legal]] = 1
    if view.legal and view.turn is not view.seat:
        mask[_NUMBERS[Call.PASS]] = 1
    first = _SEATS.index(view.seat)
    seats = _SEATS[first:] + _SEATS[:first]
    parts = (*_rules(view.rules), *_auction(view, seats), *_play(view, seats))
    return {"observation": np.concatenate(parts, axis=None, dtype=np.float32), "action_mask": mask}


def _marked(shape: tuple[int, ...], places: Iterable[int | tuple[int, ...]]) -> NDArray[np.float32]:
    marks = np.zeros(shape, np.float32)
    for place in places:
        marks[place] = 1
    return marks


def _rules(rules: Rules) -> Iterator[Any]:
    for name, places in _OPTIONS.items():
        value = getattr(rules, name)
        yield [value == each for each in places] if isinstance(places, tuple) else [value / places]


def _auction(view: View, seats: tuple[str, ...]) -> Iterator[Any]:
    """`seats` begins with the viewer: then the next to play, partner, and the one before."""
    contract = view.contract
    yield _marked((len(_PHASES),), [_PHASES.index(view.phase)])
    yield [[seat == marked for seat in seats] for marked in (view.dealer, view.turn, contract and contract.taker)]
    yield _marked((4, len(_BIDS)), ((seats.index(seat), _BIDS[call]) for seat, call in view.calls if call in _BIDS))
    yield [[(seat, call) in view.calls for seat in seats] for call in _CALLS]
    standing = [_BIDS[contract.bid]] if contract else []
    yield _marked((len(_HEIGHTS),), (place // len(_STRAINS) for place in standing))
    yield _marked((len(_STRAINS),), (place % len(_STRAINS) for place in standing))
    yield [bool(contract and contract.coinched), bool(contract and contract.surcoinched)]


def _play(view: View, seats: tuple[str, ...]) -> Iterator[Any]:
    tricks = [trick for trick in (*view.tricks, view.trick) if trick]
    yield _marked((32,), (_CARDS[card] for card in view.hand))
    yield _marked((4, 32), ((seats.index(seat), _CARDS[card]) for trick in tricks for seat, card in trick.plays))
    yield _marked((8, 32), ((number, _CARDS[card]) for number, trick in enumerate(tricks) for card in trick.cards))
    yield _marked((8, 4), ((number, seats.index(trick.leader)) for number, trick in enumerate(tricks)))
    words = ((_BELOTE_WORDS.index(b.word), seats.index(b.seat), _SUITS.index(b.card.suit)) for b in view.belotes)
    yield _marked((2, 4, 4), words)
    yield [sum(said.points for said in view.declarations if said.seat == seat) / _MOST_DECLARED for seat in seats]
    yield _marked((4, 32), ((seats.index(held.seat), _CARDS[card]) for held in view.shown for card in held.cards))
