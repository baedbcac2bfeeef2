"""The player behind a request. A page proves it by a cookie, and a program by `Authorization: Bearer`."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Request, Response

from coinche.access.tokens import digest
from coinche.players import identity
from coinche.server.context import site_of
from coinche.store.queries.players import Player

_PREFIX = "coinche_player_"
_LIFE = 400 * 24 * 3600
"""The longest that browsers allow."""
_MOST_COOKIES = 200
"""More than a browser keeps for one host."""


def _cookie_name(token: str) -> str:
    """All the ports of a host share its cookies. With a name for each token, no server overwrites another's."""
    return _PREFIX + digest("cookie", token)[:8]


def keep_token(request: Request, response: Response, token: str) -> None:
    """Safari clears what scripts stored after a week away, but not a cookie that the server set."""
    secure = request.url.scheme == "https"
    response.set_cookie(_cookie_name(token), token, _LIFE, httponly=True, samesite="lax", secure=secure)


def drop_token(response: Response, token: str) -> None:
    response.delete_cookie(_cookie_name(token))


def _cookie_tokens(request: Request) -> list[str]:
    """Cookies count only beside our pages' own header, which a browser lets no other site send here."""
    if "coinche-page" not in request.headers:
        return []
    return [token for name, token in request.cookies.items() if name.startswith(_PREFIX)][:_MOST_COOKIES]


def player_tokens(request: Request) -> list[str]:
    """Those that the request offers. Some may be for another server on the same host."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return [token.strip()] if scheme.lower() == "bearer" else _cookie_tokens(request)


async def _me(request: Request) -> Player:
    return await identity.require(site_of(request).hub.store, *player_tokens(request))


async def _me_changing(request: Request) -> Player:
    player = await _me(request)
    site_of(request).guards.player_changes.take(player.id)
    return player


async def _me_if_any(request: Request) -> Player | None:
    return await identity.find(site_of(request).hub.store, *player_tokens(request))


async def _browsers_player(request: Request) -> Player | None:
    return await identity.find(site_of(request).hub.store, *_cookie_tokens(request))


Me = Annotated[Player, Depends(_me)]
MeChanging = Annotated[Player, Depends(_me_changing)]
"""For a request that counts against the player's rate of changes."""
MeIfAny = Annotated[Player | None, Depends(_me_if_any)]
BrowsersPlayer = Annotated[Player | None, Depends(_browsers_player)]
"""For a table's routes, where `Authorization` holds the seat's token."""
