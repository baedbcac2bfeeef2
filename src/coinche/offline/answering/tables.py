"""The routes of a table where one person plays with three bots."""

from __future__ import annotations

from dataclasses import asdict
from functools import partial

from pydantic import BaseModel

from coinche.coach import seasoned_hints
from coinche.game.seats import Seat
from coinche.lessons import first_deal
from coinche.live import history
from coinche.live.room import Command, Room
from coinche.offline.answering.device import own_token, own_view, owner, require_solitary, seat_key
from coinche.offline.answering.routing import Asked, Routes
from coinche.protocol.bodies import ActionRequest, OpenedTable, Seating, Seen
from coinche.protocol.errors import NeedsServer
from coinche.protocol.rules import NewLesson
from coinche.protocol.sizes import ABSENCE_SECONDS, NAME_CHARACTERS
from coinche.protocol.tables import (
    Abandon,
    CardChanges,
    Changes,
    DealNumber,
    NamedTable,
    Rematch,
    SittingWithCard,
    TakeBack,
    describe_matches,
)
from coinche.protocol.text import clean_name
from coinche.records.rules_file import rules_from
from coinche.tables import parcels
from coinche.tables.commands import hints, playing, seating
from coinche.tables.events import read_event
from coinche.tables.formats import FullMatch
from coinche.tables.state import Settings
from coinche.tables.views.history import History

route = Routes()


class _Chair(BaseModel):
    seat: Seat


class _Deals(BaseModel):
    match: int | None = None
    first: DealNumber = 1


@route("POST", "/page/tables")
async def open_table(asked: Asked) -> object:
    body = asked.body(NamedTable)
    rules, name = rules_from(body.rules or {}), body.name_of_rules(NAME_CHARACTERS)
    table_id, token = await asked.device.open(rules, body.settings(), body.bots or {}, FullMatch(), asked.key, name)
    return OpenedTable(id=table_id, token=token)


@route("POST", "/page/lesson")
async def lesson(asked: Asked) -> object:
    body = asked.body(NewLesson)
    rules, settings = rules_from(body.rules), Settings(body.pace)
    table_id, token = await asked.device.open(rules, settings, first_deal.BOTS, first_deal.lesson(rules), asked.key)
    return OpenedTable(id=table_id, token=token)


@route("GET", "/api/tables/{id}")
async def view_table(asked: Asked) -> object:
    return own_view((await _room(asked)).table)


@route("POST", "/page/tables/{id}/seats/{seat}")
async def sit(asked: Asked) -> object:
    room, seat, body = await _room(asked), asked.query(_Chair).seat, asked.body(SittingWithCard)
    if body.bot:
        raise NeedsServer("server_needed")
    name = None if body.name is None else clean_name(body.name, NAME_CHARACTERS)
    if seat not in room.table.people:
        join = partial(seating.join, seat=seat, name=name, entropy=body.entropy, agreement=body.agreement)
        await room.do(own_token(room.table), partial(join, key=seat_key(room.table)))
    return Seating(token=own_token(room.table))


@route("POST", "/api/tables/{id}/actions")
async def act(asked: Asked) -> object:
    room, body = await _room(asked), asked.body(ActionRequest)
    return own_view(await room.act(own_token(room.table), body.action, body.version, body.key, body.entropy))


@route("POST", "/page/tables/{id}/take-back")
async def take_back(asked: Asked) -> object:
    room, body = await _room(asked), asked.body(TakeBack)
    return own_view(await room.take_back(own_token(room.table), body.version, body.key))


@route("POST", "/page/tables/{id}/hint")
async def hint(asked: Asked) -> object:
    room, body = await _room(asked), asked.body(Seen)
    answer = asdict(seasoned_hints.hint(hints.view_for_hint(room.table, owner(room.table), body.version)))
    await room.do(own_token(room.table), partial(hints.note_hint, version=body.version))
    return {"state": "done", "fraction": 1, "answer": answer}


@route("POST", "/page/tables/{id}/settings")
async def configure(asked: Asked) -> object:
    room, body = await _room(asked), asked.body(Changes)
    require_solitary(Settings(clock=body.clock, listed=body.listed))
    return await _change(asked, room, body.command())


@route("POST", "/page/tables/{id}/agreement")
async def agree(asked: Asked) -> object:
    return await _change(asked, await _room(asked), asked.body(CardChanges).command())


@route("POST", "/page/tables/{id}/abandon")
async def abandon(asked: Asked) -> object:
    room, body = await _room(asked), asked.body(Abandon)
    return await _change(asked, room, partial(playing.abandon, match=body.match, absence=ABSENCE_SECONDS))


@route("POST", "/page/tables/{id}/rematch")
async def rematch(asked: Asked) -> object:
    return await _change(asked, await _room(asked), asked.body(Rematch).command())


@route("GET", "/page/tables/{id}/matches")
async def matches(asked: Asked) -> object:
    table = (await _room(asked)).table
    return await describe_matches(asked.device.store, table, owner(table))


@route("GET", "/page/tables/{id}/sheet")
async def scoreboard(asked: Asked) -> object:
    room, wanted = await _room(asked), asked.query(_Deals)
    return await history.scoreboard(asked.device, History(room.table, wanted.match), wanted.first)


@route("GET", "/api/tables/{id}/record")
async def record(asked: Asked) -> object:
    room, wanted = await _room(asked), asked.query(_Deals)
    return await history.record(asked.device, History(room.table, wanted.match))


@route("GET", "/page/tables/{id}/parcel")
async def parcel(asked: Asked) -> object:
    table, wanted = (await _room(asked)).table, asked.query(_Deals)
    events = [read_event(body) for body in await asked.device.store.events_after(table.id, 0)]
    return parcels.pack(events, wanted.match or table.match)


async def _room(asked: Asked) -> Room:
    return await asked.device.room(asked.id)


async def _change(asked: Asked, room: Room, command: Command) -> object:
    return own_view(await room.do(own_token(room.table), command, asked.key))
