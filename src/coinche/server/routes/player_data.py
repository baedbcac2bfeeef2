"""The routes by which a player takes their data away, or has it erased."""

from __future__ import annotations

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from coinche.players import download, erasure
from coinche.server.context import TheSite
from coinche.server.cookies import Me, drop_token, player_tokens
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.runtime.connections import DOWNLOAD_PATH
from coinche.sheets import keeping, writers
from coinche.sheets.view import sheet_view
from coinche.store.queries.players import Player
from coinche.store.store import Store

public_router = APIRouter(prefix="/api", responses=ERROR_RESPONSES)
router = APIRouter(responses=ERROR_RESPONSES)


class Erasure(BaseModel):
    done: bool = Field(description="If false, the server is still clearing the player's tables, and goes on by itself.")


@public_router.delete("/players/{id}")
async def erase_player(request: Request, response: Response, site: TheSite, id: str) -> Erasure:
    """With the player's token, which can repeat this request for a day and do nothing else."""
    token = await erasure.ask(site.hub.store, id, player_tokens(request))
    site.guards.player_changes.take(f"erasing {id}")
    done = await erasure.hasten(site.hub, id)
    if done and "authorization" not in request.headers:
        drop_token(response, token)
    return Erasure(done=done)


@router.get(DOWNLOAD_PATH)
async def download_data(site: TheSite, player: Me) -> Response:
    site.guards.downloads.take(player.id)
    sections = download.sections(site.hub, player.id) | {"sheets": _sheets(site.hub.store, player)}
    return StreamingResponse(download.as_json(sections), media_type="application/json")


async def _sheets(store: Store, player: Player) -> download.Section:
    for name in await writers.latest(store, player, limit=None):
        yield {"id": name, **sheet_view(await keeping.load(store, name))}
