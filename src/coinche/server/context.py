"""What a route needs from its request: the server's parts, the table, the token and the address."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPBearer
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from coinche.concours.drawing import Drawer
from coinche.concours.keeping import Keeper
from coinche.concours.running import Runner
from coinche.daily.days import Days
from coinche.live.hub import Hub
from coinche.live.room import Command, Room
from coinche.protocol.errors import Invalid
from coinche.reviews.jobs import Coach
from coinche.server.runtime.capacity import Capacity
from coinche.server.runtime.limits import Guards, network_of
from coinche.server.wire import ViewWriter
from coinche.tables.callers import identify, require_entry
from coinche.tables.errors import BadToken
from coinche.tables.state import Table


@dataclass(frozen=True, slots=True)
class Site:
    """The parts of one running server."""

    hub: Hub
    coach: Coach
    days: Days
    concours: Keeper
    drawer: Drawer
    runner: Runner
    guards: Guards
    capacity: Capacity
    views: ViewWriter
    network_url: str | None
    """Where other devices reach this server. None if only this machine can."""
    action_timers: list[Callable[[int, float], None]] = field(default_factory=list)
    """Each is told the status and the seconds of every action on a socket, which no middleware sees."""

    @property
    def absence(self) -> int:
        """Seconds away before the others may go on without someone."""
        return self.guards.limits.absence_seconds

    def admit_table(self, address: str) -> None:
        self.capacity.require_room()
        self.guards.new_tables.take(address)
        self.capacity.note_new_table()


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> str:
    return network_of(connection.client.host if connection.client else "")


def key_of(request: Request) -> str | None:
    """The random key that our pages send with a request that they may have to repeat. It is not public."""
    key = request.headers.get("coinche-key")
    if key is not None and len(key) < 16:
        raise Invalid("bad_request", problem="Coinche-Key: 16 characters or more")
    return key


def json_response(value: object) -> Response:
    return Response(to_json(value), media_type="application/json")


@dataclass(frozen=True, slots=True)
class Visit:
    """One request at one table."""

    site: Site
    room: Room
    token: str | None
    address: str
    key: str | None
    team: int | None = None
    """At a concours's table, the team whose token came with a request for a seat."""

    def view(self, table: Table) -> Response:
        return Response(self.site.views.write(table, self.token), media_type="application/json")

    def count_change(self) -> None:
        """Count a change of seats or settings against its rate limit, since each one makes the log longer."""
        self.site.guards.seat_changes.take(f"{self.room.table.id} {self.address}")

    async def change(self, command: Command) -> Table:
        self.count_change()
        return await self.room.do(self.token, command, self.key)


async def _site(request: Request) -> Site:
    return site_of(request)


async def _address(request: Request) -> str:
    return address_of(request)


async def _key(request: Request) -> str | None:
    return key_of(request)


class _Bearer(HTTPBearer):
    """Declares the token in the OpenAPI description. It returns the whole header, so we can refuse another scheme."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        return request.headers.get("authorization")


_TableId = Annotated[str, Path(alias="id")]
_Authorization = Annotated[str | None, Depends(_Bearer(scheme_name="HTTPBearer"))]


def _token_in(authorization: str | None) -> str | None:
    if authorization is None:
        return None
    scheme, _, token = authorization.partition(" ")
    if scheme.lower() != "bearer":
        raise BadToken("no_token")
    return token.strip()


def token_of(request: Request) -> str | None:
    return _token_in(request.headers.get("authorization"))


async def _token(authorization: _Authorization) -> str | None:
    return _token_in(authorization)


def _enter(request: Request, room: Room, authorization: str | None) -> Visit:
    if (token := _token_in(authorization)) is not None:
        identify(room.table, token)
    require_entry(room.table, time.time(), token)
    return Visit(site_of(request), room, token, address_of(request), key_of(request))


async def _visit(request: Request, table_id: _TableId, authorization: _Authorization) -> Visit:
    return _enter(request, await site_of(request).hub.room(table_id), authorization)


async def _visit_to_sit(request: Request, table_id: _TableId, authorization: _Authorization) -> Visit:
    """A team's token opens this one route of its concours's tables. It is looked up, since it can be withdrawn."""
    site, token = site_of(request), _token_in(authorization)
    room = await site.hub.room(table_id)
    if token and (reserved := room.table.format.reservation()):
        with suppress(BadToken):
            link = (await site.concours.find(reserved.concours)).link(token)
            if link and link.team:
                return Visit(site, room, None, address_of(request), key_of(request), link.team)
    return _enter(request, room, authorization)


async def _visit_without_refresh(request: Request, table_id: _TableId, authorization: _Authorization) -> Visit:
    """For a route that finds out by itself whether the room lacks another node's events, which saves a read.

    A token that the room does not know may have just been made at another node, so that case does refresh.
    """
    with suppress(BadToken):
        return _enter(request, await site_of(request).hub.room(table_id, fresh=False), authorization)
    return await _visit(request, table_id, authorization)


TheSite = Annotated[Site, Depends(_site)]
Address = Annotated[str, Depends(_address)]
RequestKey = Annotated[str | None, Depends(_key)]
Token = Annotated[str | None, Depends(_token)]
AtTable = Annotated[Visit, Depends(_visit)]
SittingDown = Annotated[Visit, Depends(_visit_to_sit)]
AtTableAsCached = Annotated[Visit, Depends(_visit_without_refresh)]
