"""The queue for quick matches: private routes, for our own pages.

A wait is known by its page's key and needs no cookie, so that a closing page can end its lease with a beacon.
"""

from __future__ import annotations

import time
from typing import Annotated

from fastapi import APIRouter
from pydantic import AfterValidator, BaseModel, Field
from typing_extensions import TypedDict

from coinche.access.tokens import derive_id
from coinche.game.agreements import Agreement
from coinche.game.rules import PRESETS
from coinche.protocol.bodies import Key
from coinche.quick import entries, waiting
from coinche.server.context import Address, Site, TheSite
from coinche.server.cookies import Me, MeIfAny
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.codes import TypedCode
from coinche.store.queries import quick
from coinche.store.queries.players import Player

router = APIRouter(prefix="/page/quick", responses=ERROR_RESPONSES)


def _known_preset(preset: str) -> str:
    if preset not in PRESETS:
        raise ValueError(f"a preset is one of {', '.join(PRESETS)}")
    return preset


class Waiter(BaseModel):
    key: Key


class Entering(Waiter):
    agreement: Agreement | None = None


class NewEntry(Entering):
    preset: Annotated[str, AfterValidator(_known_preset)]
    invites: bool = False


class Acceptance(Entering, TypedCode):
    pass


class PageReport(Waiter):
    beat: Annotated[int, Field(strict=True, ge=1, lt=2**31)]
    here: bool = True
    takes_bots: bool = False


class QuickTable(TypedDict):
    table: str | None


class Inviter(TypedDict):
    name: str | None
    preset: str


@router.get("/waiting")
async def count_waiting(site: TheSite, player: MeIfAny) -> dict[str, int]:
    """How many others are waiting, by preset. It reads only indexes, so any page may poll it."""
    return await site.hub.store.read(quick.counts, time.time(), player.id if player else None)


@router.get("/table")
async def unfinished_table(site: TheSite, player: MeIfAny) -> QuickTable:
    return {"table": await entries.unfinished_table(site.hub, player.id) if player else None}


def _admit_entry(site: Site, address: str) -> None:
    site.capacity.require_room()
    site.guards.queue_entries.take(address)


@router.post("/enter")
async def enter_queue(site: TheSite, address: Address, player: Me, body: NewEntry) -> QuickTable:
    """Someone who has a table already is given that instead."""
    _admit_entry(site, address)
    return {"table": await entries.enter(site.hub, player, body.key, body.preset, body.agreement, body.invites)}


async def _inviter(site: Site, address: str, player: Player | None, code: str) -> quick.Member:
    with site.guards.wrong_codes.unless_right(address):
        return await entries.invitation(site.hub.store, player, code)


@router.post("/invitation")
async def read_invitation(site: TheSite, address: Address, player: MeIfAny, body: TypedCode) -> Inviter:
    inviter = await _inviter(site, address, player, body.code)
    return {"name": inviter.name, "preset": inviter.entry.preset}


@router.post("/accept")
async def accept_invitation(site: TheSite, address: Address, player: Me, body: Acceptance) -> QuickTable:
    inviter = (await _inviter(site, address, player, body.code)).entry
    _admit_entry(site, address)
    return {"table": await entries.enter(site.hub, player, body.key, inviter.preset, body.agreement, inviter=inviter)}


@router.post("/report")
async def report_waiting(site: TheSite, body: PageReport) -> waiting.Wait | None:
    site.guards.queue_reports.take(derive_id(body.key))
    return await waiting.report(site.hub.store, waiting.Report(body.key, body.beat, body.here, body.takes_bots))


@router.post("/leave")
async def leave_queue(site: TheSite, body: Waiter) -> QuickTable:
    return {"table": await entries.leave(site.hub.store, body.key)}
