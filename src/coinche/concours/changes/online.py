"""The course of an online round. The server makes these changes by itself, in the order in which they are here."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from coinche.concours.changes.change import Change, Digest
from coinche.concours.changes.results import Scored
from coinche.concours.changes.rounds import require_last
from coinche.concours.errors import Outdated, Unfit
from coinche.concours.plan import Time
from coinche.concours.state import Concours, Live, Number, Result, Score


@dataclass(frozen=True, slots=True)
class Partnered(Change):
    """Two people who entered alone become one team. The links of both are now its own."""

    team: Number
    other: Number
    kind: Literal["partnered"] = "partnered"

    def check(self, concours: Concours) -> None:
        if self.team == self.other or not {self.team, self.other} <= set(lone_entries(concours)):
            raise Outdated("draw_changed")

    def apply(self, concours: Concours) -> Concours:
        team, other = concours.team(self.team), concours.team(self.other)
        concours = concours.with_team(replace(team, name=f"{team.name} & {other.name}", alone=False))
        links = {
            token: replace(link, team=team.id) if link.team == other.id else link
            for token, link in concours.links.items()
        }
        return replace(concours.with_team(replace(other, withdrawn=True, joined=team.id)), links=links)


@dataclass(frozen=True, slots=True)
class Prepared(Change):
    """The terms of the last round's tables are fixed, before any is opened."""

    round: Number
    secret: Digest | None
    kind: Literal["prepared"] = "prepared"

    def check(self, concours: Concours) -> None:
        if not concours.plan.online:
            raise Unfit("real_cards_only")
        played = require_last(concours, self.round)
        if concours.in_play or played.live or in_duplicate(concours) != bool(self.secret):
            raise Outdated("draw_changed")

    def apply(self, concours: Concours) -> Concours:
        played, rules = concours.round(self.round), concours.rules
        if self.secret:
            rules = replace(rules, shuffle="always", redeal="next")
        if played.draw.knockout:
            rules = replace(rules, tie="play-on")
        live = Live(concours.table_ids(played), rules, self.secret)
        return replace(concours.with_round(self.round, replace(played, live=live)), in_play=live)


@dataclass(frozen=True, slots=True)
class Begun(Change):
    """The tables are open, and the clock starts."""

    round: Number
    ends_at: Time | None
    kind: Literal["begun"] = "begun"

    def check(self, concours: Concours) -> None:
        if not require_last(concours, self.round).live:
            raise Outdated("draw_changed")

    def apply(self, concours: Concours) -> Concours:
        return concours.with_round(self.round, replace(concours.round(self.round), begun=True, ends_at=self.ends_at))


@dataclass(frozen=True, slots=True)
class Finished(Change):
    """A table has ended by itself. It never replaces a result, so it counts once."""

    round: Number
    table: Number
    result: Result
    margins: tuple[Score, ...] = ()
    kind: Literal["finished"] = "finished"

    def check(self, concours: Concours) -> None:
        played = require_last(concours, self.round)
        if concours.result(self.round, self.table) or not played.begun or (self.margins and not played.secret):
            raise Outdated("result_changed")
        Scored(self.round, self.table, self.result).check(concours)

    def apply(self, concours: Concours) -> Concours:
        played = concours.round(self.round).with_result(self.table - 1, self.result)
        margins = {**played.margins, self.table - 1: self.margins} if self.margins else played.margins
        return concours.with_round(self.round, replace(played, margins=margins))


@dataclass(frozen=True, slots=True)
class Cleared(Change):
    """The tables that were in play have all ended, and are open to visitors."""

    draw_at: Time | None
    kind: Literal["cleared"] = "cleared"

    def apply(self, concours: Concours) -> Concours:
        return replace(concours, in_play=None, draw_at=self.draw_at)


def in_duplicate(concours: Concours) -> bool:
    """Whether the last round is to be. A knock-out never is, since a final has no table to be compared with."""
    return concours.plan.duplicate and not concours.rounds[-1].draw.knockout


def lone_entries(concours: Concours) -> list[int]:
    """Those who wait for a partner. Someone who has played a round with a bot keeps it."""
    drawn = {team for each in concours.rounds for team in each.draw.teams}
    return [team for team in concours.present if concours.team(team).alone and team not in drawn]
