"""A score sheet as it is sent, with each line's sum and the running totals."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.game.options import Value
from coinche.game.refusals import Param, Refusal
from coinche.game.rules import Rules
from coinche.game.seats import TEAMS, Seat, Team
from coinche.game.standing import Standing
from coinche.sheets.events import Entry, Names, Sheet
from coinche.tables.views.deals import describe_result
from coinche.tables.views.fields import ResultShape


class Unscored(TypedDict):
    reason: str
    params: dict[str, Param]


class SheetLine(TypedDict):
    id: str
    dealer: Seat
    entry: Entry
    result: ResultShape | None
    unscored: Unscored | None
    """Why there is no result: the rules were changed to ones that refuse this entry. It then counts for nothing."""
    totals: dict[Team, int] | None
    """Null if the line does not count. One after the winning line counts again if a correction reopens the match."""


class SheetView(TypedDict):
    version: int
    opened: float
    rules: dict[str, Value]
    rules_name: str
    names: Names
    first_dealer: Seat
    dealer: Seat
    lines: list[SheetLine]
    totals: dict[Team, int]
    needs: dict[Team, int]
    winner: Team | None
    previous: str | None
    rematch: str | None
    """The ids of the sheets of the matches before and after this one."""


def sheet_view(sheet: Sheet, rules: Rules | None = None) -> SheetView:
    """With `rules`, the sheet as it would be if its rules were changed to those."""
    rules, standing, dealer = rules or sheet.rules, Standing(), sheet.first_dealer
    lines: list[SheetLine] = []
    for number, line in enumerate(sheet.lines, 1):
        shown = SheetLine(id=line.id, dealer=dealer, entry=line.entry, result=None, unscored=None, totals=None)
        try:
            result = line.entry.result(rules)
        except Refusal as refusal:
            shown["unscored"] = {"reason": refusal.code, "params": refusal.params}
        else:
            shown["result"] = describe_result(result, number)
            if not standing.winner:
                standing = standing.after(rules, result)
                shown["totals"] = standing.totals
        lines.append(shown)
        dealer = dealer.next
    return {
        "version": sheet.version,
        "opened": sheet.opened.at,
        "rules": rules.options(),
        "rules_name": sheet.rules_name,
        "names": sheet.names,
        "first_dealer": sheet.first_dealer,
        "dealer": dealer,
        "lines": lines,
        "totals": standing.totals,
        "needs": {team: max(0, rules.target - standing.totals[team]) for team in TEAMS},
        "winner": standing.winner,
        "previous": sheet.opened.previous,
        "rematch": sheet.rematch,
    }
