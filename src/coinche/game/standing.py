"""Where a match stands between deals, and when it is won."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import TEAMS, Team


class Standing(NamedTuple):
    """It is stored as a list, so a new field goes last and has a default."""

    NS: int = 0
    EW: int = 0
    winner: Team | None = None
    left_by_NS: int = 0
    """The points that this side's litiges left held."""
    left_by_EW: int = 0
    played: int = 0
    """How many deals count towards the option `deals`. A passed-out deal does not."""

    @property
    def totals(self) -> dict[Team, int]:
        return {Team.NS: self.NS, Team.EW: self.EW}

    @property
    def held(self) -> int:
        """The points that wait for the next deal that has a winner."""
        return self.left_by_NS + self.left_by_EW

    def is_due(self, rules: Rules) -> bool:
        """Whether the target or the last deal has been reached. A tie, or a leader with no trick, may still play on."""
        return self.played >= rules.deals if rules.deals else max(self.NS, self.EW) >= rules.target

    def after(self, rules: Rules, result: Result) -> Standing:
        standing = self._plus(result.scores)._replace(played=self.played + bool(result.contract))
        if result.winner:
            standing = standing._plus({result.winner: self.held})._nothing_held()
        elif result.contract and result.contract.takers is Team.NS:
            standing = standing._replace(left_by_NS=self.left_by_NS + result.held)
        else:
            standing = standing._replace(left_by_EW=self.left_by_EW + result.held)
        with_a_trick = [team for team in TEAMS if result.contract and result.swept is not team.other]
        return standing._judged(rules, result.winner, with_a_trick)

    def after_penalty(self, rules: Rules, at_fault: Team, points: int, as_deal: bool) -> Standing:
        """The other side gets the points. If the penalty counts as a deal, that side has also won the deal."""
        other = at_fault.other
        if not as_deal:
            return self._plus({other: points})._judged(rules, None, [])
        standing = self._plus({other: points + self.held})._nothing_held()._replace(played=self.played + 1)
        return standing._judged(rules, other, [other])

    def after_unscored(self, rules: Rules) -> Standing:
        """A deal was played, but has no score and no winner."""
        return self._replace(played=self.played + 1)._judged(rules, None, [])

    def released_since(self, before: Standing, scores: Mapping[Team, int]) -> dict[Team, int]:
        """The held points that a side got in one step from `before`: whatever it gained beyond that step's scores."""
        beyond = {team: self.totals[team] - before.totals[team] - scores.get(team, 0) for team in TEAMS}
        return {team: points for team, points in beyond.items() if points}

    def _judged(self, rules: Rules, won_deal: Team | None, with_a_trick: list[Team]) -> Standing:
        """This standing with its winner, if the deal just added ends the match."""
        if not self.is_due(rules):
            return self
        standing = self
        if rules.deals:
            # No later deal is owed, so points still held go back to those who left them.
            standing = self._plus({Team.NS: self.left_by_NS, Team.EW: self.left_by_EW})._nothing_held()
        if standing.NS == standing.EW:
            winner = won_deal if rules.tie == "last-deal" else None
        else:
            winner = Team.NS if standing.NS > standing.EW else Team.EW
        if winner is None or (rules.win_needs_trick and not rules.deals and winner not in with_a_trick):
            return standing
        return standing._nothing_held()._replace(winner=winner)

    def _plus(self, points: dict[Team, int]) -> Standing:
        return self._replace(NS=self.NS + points.get(Team.NS, 0), EW=self.EW + points.get(Team.EW, 0), winner=None)

    def _nothing_held(self) -> Standing:
        return self._replace(left_by_NS=0, left_by_EW=0)
