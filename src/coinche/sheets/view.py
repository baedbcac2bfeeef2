"""A score sheet as it is sent, with each line's sum and the running totals."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.game.options import Value
from coinche.game.refusals import Param, Refusal
from coinche.game.rules import Rules
from coinche.game.scoring import pack
from coinche.game.seats import TEAMS, Seat, Team
from coinche.game.standing import Standing
from coinche.sheets.events import MOST_PENALTY_POINTS, REASON_CHARACTERS, Entry, Line, Meeting, Names, Sheet
from coinche.sheets.turns import Turn, turns_of
from coinche.tables.views.deals import by_team, describe_result
from coinche.tables.views.fields import ResultShape


class Unscored(TypedDict):
    reason: str
    params: dict[str, Param]


class SheetLine(TypedDict):
    id: str
    deal: int
    dealer: Seat
    entry: Entry
    result: ResultShape | None
    unscored: Unscored | None
    """Why there is no score: the rules were changed to ones that refuse this entry."""
    scores: dict[Team, int] | None
    """What the deal or the penalty marks."""
    released: dict[Team, int] | None
    """The held points that each side gets at this line, beside its `scores`."""
    totals: dict[Team, int] | None
    """Null if the line does not count. One after the winning line counts again if a correction reopens the match."""


class PenaltyTerms(TypedDict):
    usual: int
    most: int
    reason_characters: int


class SheetView(TypedDict):
    version: int
    opened: float
    rules: dict[str, Value]
    rules_name: str
    names: Names
    first_dealer: Seat
    clockwise: bool
    dealer: Seat
    lines: list[SheetLine]
    totals: dict[Team, int]
    held: int
    needs: dict[Team, int] | None
    """Null in a match of so many deals, which has no target."""
    winner: Team | None
    penalties: PenaltyTerms
    previous: str | None
    rematch: str | None
    """The ids of the sheets of the matches before and after this one."""
    linked: float
    """When the writers' link was made. Any older one has been withdrawn."""
    meeting: Meeting | None


def sheet_view(sheet: Sheet, rules: Rules | None = None) -> SheetView:
    """With `rules`, the sheet as it would be if its rules were changed to those."""
    rules, standing = rules or sheet.rules, Standing()
    *turns, coming = turns_of(sheet, rules)
    lines: list[SheetLine] = []
    for line, turn in zip(sheet.lines, turns, strict=True):
        shown, after = _scored(line, turn, rules, standing)
        if not standing.winner:
            shown["released"] = by_team(after.released_since(standing, shown["scores"] or {}))
            shown["totals"] = after.totals if shown["scores"] else None
            standing = after
        lines.append(shown)
    return {
        "version": sheet.version,
        "opened": sheet.opened.at,
        "rules": rules.options(),
        "rules_name": sheet.rules_name,
        "names": sheet.names,
        "first_dealer": sheet.first_dealer,
        "clockwise": sheet.clockwise,
        "dealer": coming.dealer,
        "lines": lines,
        "totals": standing.totals,
        "held": standing.held,
        "needs": None if rules.deals else {team: max(0, rules.target - standing.totals[team]) for team in TEAMS},
        "winner": standing.winner,
        "penalties": {"usual": pack(rules), "most": MOST_PENALTY_POINTS, "reason_characters": REASON_CHARACTERS},
        "previous": sheet.opened.previous,
        "rematch": sheet.rematch,
        "linked": sheet.link.at,
        "meeting": sheet.opened.meeting,
    }


def _scored(line: Line, turn: Turn, rules: Rules, before: Standing) -> tuple[SheetLine, Standing]:
    """A line with its own score, and where it would leave the match."""
    shown = SheetLine(
        id=line.id,
        deal=turn.deal,
        dealer=turn.dealer,
        entry=line.entry,
        result=None,
        unscored=None,
        scores=None,
        released=None,
        totals=None,
    )
    if penalty := line.entry.penalty:
        shown["scores"] = {team: 0 if team is penalty.at_fault else penalty.points for team in TEAMS}
        return shown, before.after_penalty(rules, penalty.at_fault, penalty.points, penalty.as_deal)
    try:
        result = line.entry.result(rules)
    except Refusal as refusal:
        shown["unscored"] = {"reason": refusal.code, "params": refusal.params}
        return shown, before.after_unscored(rules)
    shown["result"], shown["scores"] = describe_result(result, turn.deal), result.scores
    return shown, before.after(rules, result)
