"""The plan of a concours, and the links that write in it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from coinche.concours.changes.change import Change, Digest, Name
from coinche.concours.errors import Missing, OutOfTurn, Unfit
from coinche.concours.plan import MOST_LINKS, Plan
from coinche.concours.state import Concours, Link, Number, Role
from coinche.tables.errors import KeyReused
from coinche.tables.stored import StoredRules


@dataclass(frozen=True, slots=True)
class Planned(Change):
    """The first change of every log. It may come again, to add a round or mend the points for a bye."""

    name: Name
    rules: StoredRules
    plan: Plan
    kind: Literal["planned"] = "planned"

    def check(self, concours: Concours) -> None:
        old, new = concours.plan, self.plan
        new.check()
        if len(concours.teams) > new.most_teams:
            raise OutOfTurn("too_many_teams", limit=new.most_teams)
        regrouped = old.pairing != new.pairing and (old.in_groups or new.in_groups)
        moved = bool(old.online) != bool(new.online) or old.duplicate != new.duplicate
        if (concours.rounds or concours.in_play) and (regrouped or moved or old.melee != new.melee):
            raise OutOfTurn("format_fixed")
        if not new.online and any(team.bot or team.alone for team in concours.teams if not team.withdrawn):
            raise Unfit("real_cards_only")
        if concours.knockouts and (old.rounds, old.finals, old.consolante) != (new.rounds, new.finals, new.consolante):
            raise OutOfTurn("finals_begun")
        if not new.in_groups and new.rounds < len(concours.qualifying):
            raise OutOfTurn("rounds_drawn", round=len(concours.qualifying))

    def apply(self, concours: Concours) -> Concours:
        old, new, draw_at = concours.plan.online, self.plan.online, concours.draw_at
        starts_at = new.starts_at if new else None
        if not concours.rounds and starts_at != (old.starts_at if old else None):
            draw_at = starts_at
        elif concours.rounds and not (new and new.pause is not None):
            draw_at = None
        return replace(concours, name=self.name, rules=self.rules, plan=self.plan, draw_at=draw_at)


@dataclass(frozen=True, slots=True)
class Linked(Change):
    token: Digest
    role: Role
    name: Name = ""
    """Whose it is, for the trail."""
    team: Number | None = None
    kind: Literal["linked"] = "linked"

    def check(self, concours: Concours) -> None:
        if (self.role == "team") != (self.team is not None):
            raise Unfit("link_without_team")
        if self.team:
            concours.team(self.team)
        require_new(concours, self.token)

    def apply(self, concours: Concours) -> Concours:
        return concours.with_link(self.token, Link(len(concours.links) + 1, self.role, self.name, self.team))


@dataclass(frozen=True, slots=True)
class Unlinked(Change):
    link: Number
    kind: Literal["unlinked"] = "unlinked"

    def check(self, concours: Concours) -> None:
        if not 1 <= self.link <= len(concours.links):
            raise Missing("no_such_link")
        organisers = [link.id for link in concours.links.values() if link.role == "organiser" and not link.withdrawn]
        if organisers == [self.link]:
            raise OutOfTurn("last_organiser_link")

    def apply(self, concours: Concours) -> Concours:
        token, link = [*concours.links.items()][self.link - 1]
        return concours.with_link(token, replace(link, withdrawn=True))


def require_new(concours: Concours, token: str) -> None:
    if token in concours.links:
        raise KeyReused("key_reused")
    if len(concours.links) >= MOST_LINKS:
        raise OutOfTurn("too_many_links", limit=MOST_LINKS)
