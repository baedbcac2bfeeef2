"""The player behind a request. A page proves it by a cookie, and a program by `Authorization: Bearer`."""

from __future__ import annotations

from typing import Annotated

from fastapi import Depends, Request, Response

from coinche.players import identity
from coinche.server.context import site_of
from coinche.store.queries.players import Player

_COOKIE = "coinche_player"
_LIFE = 400 * 24 * 3600
"""The longest that browsers allow."""


def cookie_token(request: Request) -> str | None:
    """The cookie counts only beside our pages' own header, which a browser lets no other site send here."""
    return request.cookies.get(_COOKIE) if "coinche-page" in request.headers else None


def keep_token(request: Request, response: Response, token: str) -> None:
    """Safari clears what scripts stored after a week away, but not a cookie that the server set."""
    response.set_cookie(_COOKIE, token, _LIFE, httponly=True, samesite="lax", secure=request.url.scheme == "https")


def player_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else cookie_token(request)


async def _me(request: Request) -> Player:
    return await identity.require(site_of(request).hub.store, player_token(request))


async def _me_if_any(request: Request) -> Player | None:
    return await identity.find(site_of(request).hub.store, player_token(request))


async def _browsers_player(request: Request) -> Player | None:
    return await identity.find(site_of(request).hub.store, cookie_token(request))


Me = Annotated[Player, Depends(_me)]
MeIfAny = Annotated[Player | None, Depends(_me_if_any)]
BrowsersPlayer = Annotated[Player | None, Depends(_browsers_player)]
"""For a table's routes, where `Authorization` holds the seat's token."""
