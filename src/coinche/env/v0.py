"""Layout 0: Coinche, with the options of the first release.

Trained models depend on the place of every number, so a layout is written out and follows nothing in `game`.
Never edit these lists.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coinche.env.layout import Layout, Places, marked, option_values
from coinche.game.actions import Action, parse_action
from coinche.game.view import View

OPTIONS: Places = {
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
CARDS = {card: place for place, card in enumerate(rank + suit for suit in _SUITS for rank in _RANKS)}
_SILENT_CARDS = tuple(f"{rank}{suit}/silent" for suit in _SUITS for rank in ("Q", "K"))

ACTIONS: tuple[Action, ...] = tuple(map(parse_action, (*_CALLS, "declare", *_BIDS, *CARDS, *_SILENT_CARDS)))


def parts(view: View) -> Iterator[Any]:
    seats = seats_from(view.seat)
    yield from option_values(view.rules, OPTIONS)
    yield from _auction(view, seats)
    yield from _play(view, seats)


def seats_from(seat: str) -> tuple[str, ...]:
    """This seat, then the next to play, its partner, and the one before."""
    first = _SEATS.index(seat)
    return _SEATS[first:] + _SEATS[:first]


def _auction(view: View, seats: tuple[str, ...]) -> Iterator[Any]:
    contract = view.contract
    yield marked((len(_PHASES),), [_PHASES.index(view.phase)])
    yield [[seat == named for seat in seats] for named in (view.dealer, view.turn, contract and contract.taker)]
    yield marked((4, len(_BIDS)), ((seats.index(seat), _BIDS[call]) for seat, call in view.calls if call in _BIDS))
    yield [[(seat, call) in view.calls for seat in seats] for call in _CALLS]
    standing = [_BIDS[contract.bid]] if contract and contract.bid in _BIDS else []
    yield marked((len(_HEIGHTS),), (place // len(_STRAINS) for place in standing))
    yield marked((len(_STRAINS),), (place % len(_STRAINS) for place in standing))
    yield [bool(contract and contract.coinched), bool(contract and contract.surcoinched)]


def _play(view: View, seats: tuple[str, ...]) -> Iterator[Any]:
    tricks = [trick for trick in (*view.tricks, view.trick) if trick]
    yield marked((32,), (CARDS[card] for card in view.hand))
    yield marked((4, 32), ((seats.index(seat), CARDS[card]) for trick in tricks for seat, card in trick.plays))
    yield marked((8, 32), ((number, CARDS[card]) for number, trick in enumerate(tricks) for card in trick.cards))
    yield marked((8, 4), ((number, seats.index(trick.leader)) for number, trick in enumerate(tricks)))
    words = ((_BELOTE_WORDS.index(b.word), seats.index(b.seat), _SUITS.index(b.card.suit)) for b in view.belotes)
    yield marked((2, 4, 4), words)
    yield [sum(said.points for said in view.declarations if said.seat == seat) / _MOST_DECLARED for seat in seats]
    yield marked((4, 32), ((seats.index(held.seat), CARDS[card]) for held in view.shown for card in held.cards))


LAYOUT = Layout(0, ACTIONS, 2215, (OPTIONS,), parts)
