"""The routes by which a player takes their data away, or has it erased."""

from __future__ import annotations

from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from coinche.live.chores import repeating
from coinche.live.hub import Hub
from coinche.players import download, erasure, moderation
from coinche.server.context import TheSite
from coinche.server.cookies import Me, player_tokens
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.runtime.connections import DOWNLOAD_PATH

public_router = APIRouter(prefix="/api", responses=ERROR_RESPONSES)
router = APIRouter(responses=ERROR_RESPONSES)
_PAUSE = 2.0


def running(hub: Hub) -> AbstractAsyncContextManager[None]:
    """While this lasts, erasures are finished and the operator's bans are enforced."""
    return repeating(partial(erasure.resume, hub), partial(moderation.unseat_banned, hub), pause=_PAUSE)


class Erasure(BaseModel):
    done: bool = Field(description="If false, the server is still clearing the player's tables, and goes on by itself.")


@public_router.delete("/players/{id}")
async def erase_player(request: Request, site: TheSite, player_id: Annotated[str, Path(alias="id")]) -> Erasure:
    """With the player's token, which can repeat this request for a day and do nothing else."""
    return Erasure(done=await erasure.ask(site.hub, player_id, *player_tokens(request)))


@router.get(DOWNLOAD_PATH)
async def download_data(site: TheSite, player: Me) -> Response:
    site.guards.downloads.take(player.id)
    return StreamingResponse(download.as_json(download.sections(site.hub, player.id)), media_type="application/json")
