"""The public routes of concours, and what the pages' routes share with them."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field, StrictBool
from pydantic_core import to_json

from coinche.access.tokens import derive_token, digest, new_secret
from coinche.concours import members
from coinche.concours.changes import AnyChange, Event
from coinche.concours.changes.change import require_role
from coinche.concours.changes.entries import Entered, told_apart
from coinche.concours.changes.organising import Planned
from coinche.concours.changes.results import Scored
from coinche.concours.errors import OutOfTurn, Unfit
from coinche.concours.keeping import Asking, Decide, Log
from coinche.concours.plan import Online, Pairing, Plan, Points, Ranking, Rounds
from coinche.concours.state import Concours, Link, Role, Scores
from coinche.concours.views import ConcoursView, public_view
from coinche.players import identity, moderation
from coinche.protocol.bodies import Key, Level, Optionals
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, RequestKey, Site, TheSite, Token
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.text import clean_name
from coinche.store.queries.players import Player
from coinche.tables.state import Pace

router = APIRouter(prefix="/api/concours", responses=ERROR_RESPONSES)
_USUAL = Plan()


class NewConcours(Optionals):
    name: str
    rules: dict[str, Any] = Field({}, description="An optional `preset`, and any options.")
    rounds: Rounds = _USUAL.rounds
    pairing: Pairing = _USUAL.pairing
    ranking: Ranking = _USUAL.ranking
    bye: Points | None = None
    online: StrictBool | None = Field(None, description="By default, only if it is in duplicate.")
    duplicate: StrictBool = False
    pace: Pace = Field("normal", description="It has no effect with real cards.")


class OpenedConcours(BaseModel):
    id: str
    token: str = Field(description="The organiser's.")


class NewTeam(BaseModel):
    name: str
    key: Key
    bot: Level | None = Field(None, description="Online, the organiser may enter a team of bots.")
    alone: StrictBool = Field(False, description="Online, for one person who wants to be given a partner.")
    player: str | None = Field(None, description="Online, a player's token. A seat is kept for them at each round.")


class EnteredTeam(BaseModel):
    team: int
    token: str


class NewRound(BaseModel):
    key: Key


class TableScores(BaseModel):
    scores: Scores


@dataclass(frozen=True, slots=True)
class ConcoursVisit:
    """One request at one concours."""

    site: Site
    log: Log
    token: str | None
    address: str
    key: str | None

    def require(self, *roles: Role) -> Link:
        return require_role(self.log.link(self.token), *roles)

    def cleaned(self, name: str) -> str:
        return clean_name(name, self.site.guards.limits)

    async def decide(self, what: str, details: object, decide: Decide, key: str | None = None) -> None:
        """Make a change that depends on the concours. A repeat has the same key, `what` and `details`."""
        link = self.log.link(self.token)
        self.site.guards.concours_changes.take(f"{self.log.id} {link.id if link else self.address}")
        asking = Asking(self.token, key or self.key, what, repr(details))
        await self.site.concours.change(self.log, asking, decide, partial(_count_teams, self.site, self.address))
        await self.site.runner.run(self.log)

    async def make(self, change: AnyChange) -> None:
        await self.decide(change.kind, change, lambda _: change)

    def public(self) -> Response:
        return Response(self.log.view(_public_json), media_type="application/json")


async def _visit(site: TheSite, id: str, token: Token, address: Address, key: RequestKey) -> ConcoursVisit:
    log = await site.concours.find(id)
    log.link(token)
    return ConcoursVisit(site, log, token, address, key)


AtConcours = Annotated[ConcoursVisit, Depends(_visit)]


@router.post("")
async def open_concours(site: TheSite, address: Address, key: RequestKey, body: NewConcours) -> OpenedConcours:
    if body.duplicate and body.online is False:
        raise Unfit("real_cards_only")
    online = Online(body.duplicate, body.pace) if body.online or body.duplicate else None
    plan = Plan(body.pairing, body.rounds, ranking=body.ranking, bye=body.bye, online=online)
    planned = Planned(clean_name(body.name, site.guards.limits), rules_from(body.rules), plan)
    return await keep_new(site, address, key, [Event(time.time(), planned)])


@router.get("/{id}", response_model=ConcoursView)
async def view_concours(visit: AtConcours) -> Response:
    return visit.public()


@router.post("/{id}/teams")
async def enter_team(visit: AtConcours, body: NewTeam) -> EnteredTeam:
    """By the organiser, or by anyone while entries are open."""
    player = None if body.player is None else await identity.require(visit.site.hub.store, body.player)
    return await enter(visit, body, player)


async def enter(visit: ConcoursVisit, body: NewTeam, player: Player | None) -> EnteredTeam:
    name, token = visit.cleaned(body.name), derive_token(body.key, "concours", "team")
    site, player = visit.site, None if body.bot else player
    moderation.require_welcome(player, visit.log.concours.plan.listed)

    async def entered(concours: Concours) -> Entered:
        if player and not concours.plan.online:
            raise Unfit("real_cards_only")
        if player and (other := await members.team_of(site.hub.store, visit.log, player.id)):
            raise OutOfTurn("in_other_team", team=other)
        return Entered(told_apart(concours, name), digest(token), bot=body.bot, alone=body.alone and not body.bot)

    await visit.decide("entered", name, entered, body.key)
    site.drawer.expect(visit.log.concours)
    team = visit.log.concours.links[digest(token)].team
    assert team
    if player:
        await members.join(site.hub.store, visit.log, team, player.id)
    return EnteredTeam(team=team, token=token)


@router.post("/{id}/rounds", response_model=ConcoursView)
async def draw_round(visit: AtConcours, body: NewRound) -> Response:
    """By the organiser, once every result of the last round is in."""
    visit.require("organiser")
    await visit.site.runner.run(visit.log)
    await visit.site.runner.give_partners(visit.log)
    await visit.decide("drawn", None, visit.site.drawer.draw, body.key)
    return visit.public()


@router.put("/{id}/rounds/{r}/tables/{t}", response_model=ConcoursView)
async def enter_scores(visit: AtConcours, r: int, t: int, body: TableScores) -> Response:
    """By the organiser, to enter or correct a result, which online ends that table. Rounds and tables count from 1."""
    visit.require(*Scored.ROLES)
    await visit.decide("scored", (r, t, body), lambda concours: Scored(r, t, body.scores, concours.result(r, t)))
    return visit.public()


async def keep_new(site: Site, address: str, key: str | None, events: Sequence[Event]) -> OpenedConcours:
    def admit(concours: Concours) -> None:
        site.guards.new_concours.take(address)
        _count_teams(site, address, Concours(), concours)

    name, token = await site.concours.open(key or new_secret(), events, admit)
    return OpenedConcours(id=name, token=token)


def _count_teams(site: Site, address: str, before: Concours, after: Concours) -> None:
    """Online, each team counts as a new table. Rounds cannot be counted, since nobody need ask for them."""
    were, are = (len(each.teams) if each.plan.online else 0 for each in (before, after))
    if are > were:
        site.guards.new_tables.take(address, are - were)


def _public_json(concours: Concours) -> bytes:
    return to_json(public_view(concours))
