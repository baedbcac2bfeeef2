"""What the trick points are worth, by the engine's own scoring."""

from __future__ import annotations

from bisect import bisect_left
from functools import lru_cache

from coinche.bots.card_bits import bits_of
from coinche.bots.extras import Extras, extras, scored
from coinche.bots.knowledge import other_half
from coinche.bots.seasoned.position import Column, Pack
from coinche.bots.sight import FIELDS, HAND, PLAYED
from coinche.game.cards import TRICK_POINTS
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.seats import SEATS
from coinche.game.view import View

_scored = lru_cache(maxsize=1024)(scored)


@lru_cache(maxsize=1024)
def needed(rules: Rules, contract: Contract, counted: Extras) -> int:
    """The fewest trick points that make the contract, or one more than the pack has."""
    points = range(TRICK_POINTS + 1)
    return bisect_left(points, True, key=lambda taken: bool(scored(rules, contract, counted, taken).made))


def extras_in(view: View, pack: Pack, column: Column) -> Extras:
    """The belotes and announcements in the column's hands. If those are empty, the ones that the viewer knows of."""
    assert view.contract is not None
    dealt = {}
    for later, seat in enumerate(view.seat.round):
        held = column[FIELDS * later + HAND] | column[FIELDS * later + PLAYED]
        said = {other_half(belote.card) for belote in view.belotes if belote.seat is seat}
        dealt[seat] = bits_of(said.union(card for number, card in enumerate(pack.cards) if held >> number & 1))
    return extras(view, view.contract, [dealt[seat] for seat in SEATS])


def margin(view: View, counted: Extras, outcome: int) -> int:
    """The viewer's side's score less the other's, with any held points won."""
    assert view.contract is not None
    result, ours = _scored(view.rules, view.contract, counted, outcome), view.seat.team
    held = {ours: view.held, ours.other: -view.held, None: 0}[result.winner]
    scores = result.scores
    return scores[ours] - scores[ours.other] + held
