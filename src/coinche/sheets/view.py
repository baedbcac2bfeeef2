"""A score sheet as it is sent, with each line's sum and the running totals."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.game.match import Standing
from coinche.game.options import Value
from coinche.game.seats import TEAMS, Seat, Team
from coinche.sheets.events import Entry, Names, Sheet
from coinche.tables.views.deals import describe_result
from coinche.tables.views.fields import ResultShape


class SheetLine(TypedDict):
    id: str
    dealer: Seat
    entry: Entry
    result: ResultShape
    totals: dict[Team, int] | None
    """Null after the winning line. Such a line counts again if a correction reopens the match."""


class SheetView(TypedDict):
    version: int
    opened: float
    rules: dict[str, Value]
    names: Names
    first_dealer: Seat
    dealer: Seat
    lines: list[SheetLine]
    totals: dict[Team, int]
    needs: dict[Team, int]
    winner: Team | None


def sheet_view(sheet: Sheet) -> SheetView:
    rules, standing, dealer = sheet.opened.rules, Standing(), sheet.first_dealer
    lines: list[SheetLine] = []
    for number, line in enumerate(sheet.lines, 1):
        result, totals = line.entry.result(rules), None
        if not standing.winner:
            standing = standing.after(rules, result)
            totals = standing.totals
        shape = describe_result(result, number)
        lines.append({"id": line.id, "dealer": dealer, "entry": line.entry, "result": shape, "totals": totals})
        dealer = dealer.next
    return {
        "version": sheet.version,
        "opened": sheet.opened.at,
        "rules": rules.options(),
        "names": sheet.names,
        "first_dealer": sheet.first_dealer,
        "dealer": dealer,
        "lines": lines,
        "totals": standing.totals,
        "needs": {team: max(0, rules.target - standing.totals[team]) for team in TEAMS},
        "winner": standing.winner,
    }
