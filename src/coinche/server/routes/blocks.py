"""Blocks: private routes, for our own pages. None of them gives away another player's id."""

from __future__ import annotations

from fastapi import APIRouter
from typing_extensions import TypedDict

from coinche.game.seats import Seat
from coinche.protocol.bodies import HexId, Seen
from coinche.quick import blocking
from coinche.server.context import TheSite
from coinche.server.cookies import Me, MeChanging
from coinche.server.errors import ERROR_RESPONSES
from coinche.store.queries import blocks

router = APIRouter(prefix="/page/me", responses=ERROR_RESPONSES)


class NewBlock(Seen):
    seat: Seat


class BlockedPlayer(TypedDict):
    id: str
    """The block's."""
    name: str | None
    face: str | None
    blocked_at: float


class Companion(TypedDict):
    seat: Seat
    name: str | None
    block: str | None


@router.get("/blocks")
async def my_blocks(site: TheSite, player: Me) -> list[BlockedPlayer]:
    made = await site.hub.store.read(blocks.made_by, player.id)
    return [{"id": each.id, "name": each.name, "face": each.face, "blocked_at": each.blocked_at} for each in made]


@router.delete("/blocks/{block_id}")
async def unblock(site: TheSite, player: MeChanging, block_id: HexId) -> None:
    await site.hub.store.write(blocks.remove, player.id, block_id)


@router.get("/company/{table_id}")
async def my_company(site: TheSite, player: Me, table_id: str) -> list[Companion]:
    """Those at a table whom the caller may block, or has."""
    company = blocking.company((await site.hub.room(table_id)).table, player.id)
    made: dict[str | None, str] = {
        each.blocked_player_id: each.id for each in await site.hub.store.read(blocks.made_by, player.id)
    }
    return [{"seat": seat, "name": other.name, "block": made.get(other.player)} for seat, other in company.items()]


@router.post("/company/{table_id}/block")
async def block(site: TheSite, player: MeChanging, table_id: str, body: NewBlock) -> None:
    table = (await site.hub.room(table_id)).table
    await blocking.block(site.hub.store, table, player.id, body.seat, body.version, site.guards.limits.blocks)
