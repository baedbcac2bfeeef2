"""Which deal each line of a sheet belongs to, and who dealt it."""

from __future__ import annotations

from typing import NamedTuple

from coinche.game.dealing import next_dealer
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.sheets.events import Entry, Sheet

_MIRRORED = {Seat.E: Seat.W, Seat.W: Seat.E}


class Turn(NamedTuple):
    deal: int
    """A line that is not a deal of the match shares its number with the deal that follows it."""
    dealer: Seat


def turns_of(sheet: Sheet, rules: Rules) -> list[Turn]:
    """The turn of each line, and then of the line to come."""

    def seen(seat: Seat) -> Seat:
        # Clockwise play is the same game in a mirror.
        return _MIRRORED.get(seat, seat) if sheet.clockwise else seat

    turns = [Turn(1, sheet.first_dealer)]
    for entry in (line.entry for line in sheet.lines):
        deal, dealer = turns[-1]
        if entry.penalty is None or entry.penalty.as_deal:
            dealer = seen(next_dealer(rules, seen(dealer), entry.passed_out))
        turns.append(Turn(deal + _is_numbered(entry, rules), dealer))
    return turns


def _is_numbered(entry: Entry, rules: Rules) -> bool:
    return entry.penalty.as_deal if entry.penalty else not (entry.passed_out and rules.deals)
