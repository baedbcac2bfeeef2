"""The routes of a score sheet. Whoever holds the device may write on its sheets, so no token is checked."""

from __future__ import annotations

from pydantic import BaseModel

from coinche.offline.answering.routing import Asked, Routes
from coinche.protocol.sheets import Heading, NewSheet, OpenedSheet, Ruling, SeenVersion, Trial, Writing
from coinche.protocol.sizes import NAME_CHARACTERS, SHEET_LINES
from coinche.records.rules_file import rules_from
from coinche.sheets import keeping
from coinche.sheets.events import Sheet
from coinche.sheets.foresight import Foreseen, foresee
from coinche.sheets.view import sheet_view

route = Routes()


class _Following(BaseModel):
    seen: SeenVersion = 0


@route("POST", "/page/sheets")
async def open_sheet(asked: Asked) -> object:
    body = asked.body(NewSheet)
    heading = rules_from(body.rules), body.name_of_rules(NAME_CHARACTERS), body.seating(NAME_CHARACTERS)
    name, token = await keeping.create(asked.device.store, body.key, *heading, admit=lambda: None, local=True)
    return OpenedSheet(id=name, token=token)


@route("POST", "/page/sheets/working")
async def working(asked: Asked) -> object:
    body = asked.body(Trial)
    return body.entry.working(rules_from(body.rules))


@route("POST", "/page/sheets/foreseen")
async def foreseen(asked: Asked) -> object:
    return foresee(asked.body(Foreseen))


@route("POST", "/page/sheets/foreseen/id")
async def foreseen_id(asked: Asked) -> object:
    name, token = keeping.id_and_token(asked.body(NewSheet).key)
    return OpenedSheet(id=name, token=token)


@route("GET", "/page/sheets/{id}")
async def follow(asked: Asked) -> object:
    store, seen = asked.device.store, asked.query(_Following).seen
    if seen and await keeping.is_at(store, asked.id, seen):
        return None
    return sheet_view(await keeping.load(store, asked.id))


@route("POST", "/page/sheets/{id}/lines")
async def write(asked: Asked) -> object:
    change = asked.body(Writing).change()
    return sheet_view(await keeping.write(asked.device.store, asked.id, change, SHEET_LINES, _admit_anyone))


@route("POST", "/page/sheets/{id}/heading")
async def change_heading(asked: Asked) -> object:
    body = asked.body(Heading)
    seating = body.seating(NAME_CHARACTERS)
    return sheet_view(await keeping.change_heading(asked.device.store, asked.id, body.key, seating))


@route("POST", "/page/sheets/{id}/rules")
async def change_rules(asked: Asked) -> object:
    body = asked.body(Ruling)
    rules, rules_name = rules_from(body.rules), body.name_of_rules(NAME_CHARACTERS)
    return sheet_view(await keeping.change_rules(asked.device.store, asked.id, body.key, rules, rules_name))


@route("POST", "/page/sheets/{id}/rescored")
async def rescored(asked: Asked) -> object:
    body = asked.body(Ruling)
    return sheet_view(await keeping.load(asked.device.store, asked.id), rules_from(body.rules))


@route("POST", "/page/sheets/{id}/rematch")
async def open_rematch(asked: Asked) -> object:
    return sheet_view(await keeping.open_rematch(asked.device.store, asked.id, admit=lambda: None))


async def _admit_anyone(sheet: Sheet) -> None:
    pass
