"""Private routes about a table, for our own pages."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from coinche.access.tokens import digest
from coinche.game.refusals import Refusal
from coinche.game.seats import Seat
from coinche.live import history
from coinche.players import moderation
from coinche.players.identity import device_of
from coinche.protocol.bodies import Key, OpenedTable, Seating, Seen, Whole
from coinche.protocol.errors import Invalid
from coinche.protocol.tables import (
    Abandon,
    CardChanges,
    Changes,
    DealNumber,
    NamedTable,
    Rematch,
    SittingWithCard,
    TableMatches,
    TakeBack,
    describe_matches,
)
from coinche.quick import blocking
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, AtTable, AtTableAsCached, RequestKey, SittingDown, TheSite, json_response
from coinche.server.cookies import BrowsersPlayer
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.me import make_browsers_player
from coinche.server.routes.players import NewPlayer
from coinche.server.routes.tables import MatchNumber, seat_person
from coinche.server.text import clean_line, clean_name
from coinche.server.wire import encode
from coinche.store.queries import players
from coinche.tables.callers import identify
from coinche.tables.commands import playing, seating
from coinche.tables.views.fields import ListingShape, PageView
from coinche.tables.views.history import History, ScoreboardLine

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class Swap(BaseModel):
    first: Seat
    second: Seat
    version: Whole | None = None


class Freeing(Seen):
    seat: Seat


class Leaving(BaseModel):
    ticket: Key | None = None


class Reclaim(BaseModel):
    ticket: Key
    key: Key


class NewChatLine(BaseModel):
    text: str = ""
    phrase: str | None = None


class Allowing(BaseModel):
    allowed: bool


@router.get("/tables", response_model=list[ListingShape])
async def public_tables(site: TheSite, player: BrowsersPlayer) -> Response:
    listed = await site.hub.listed()
    return json_response(await blocking.open_to(site.hub.store, player.id, listed) if player and listed else listed)


@router.post("/tables")
async def open_named_table(site: TheSite, address: Address, key: RequestKey, body: NamedTable) -> OpenedTable:
    """As the public route, but it keeps the name of the rules, and is safe to repeat."""
    rules, name = rules_from(body.rules or {}), body.name_of_rules(site.guards.limits.name_characters)
    site.admit_table(address)
    table_id, token = await site.hub.open(rules, body.settings(), body.bots or {}, key=key, rules_name=name)
    return OpenedTable(id=table_id, token=token)


@router.get("/tables/{id}/matches")
async def matches(visit: AtTable) -> TableMatches:
    """The latest matches, newest first. Asking for them does not mark the caller as present."""
    table = visit.room.table
    return await describe_matches(visit.site.hub.store, table, identify(table, visit.token))


# The path keeps its old name, since pages that are open during an upgrade go on asking for it.
@router.get("/tables/{id}/sheet", response_model=list[ScoreboardLine])
async def scoreboard(
    visit: AtTableAsCached,
    match: MatchNumber = None,
    first: DealNumber = 1,
    version: int | None = None,
) -> Response:
    """The finished deals. Every page asks as a deal ends, so a room that has the page's `version` is not refreshed."""
    if version is None or version > visit.room.table.version:
        await visit.room.refresh()
    lines = await history.scoreboard(visit.site.hub, History(visit.room.table, match), first)
    return Response(encode(lines), media_type="application/json")


@router.post("/tables/{id}/settings", response_model=PageView)
async def configure(visit: AtTable, body: Changes, player: BrowsersPlayer) -> Response:
    moderation.require_welcome(player, body.listed)
    return visit.view(await visit.change(body.command()))


@router.post("/tables/{id}/seats/{seat}")
async def sit_with_card(
    request: Request, response: Response, visit: SittingDown, seat: Seat, body: SittingWithCard, player: BrowsersPlayer
) -> Seating:
    """As the public route for a person, with their player and the partner card that they bring."""
    if player is None and body.player_key:
        # Someone who cannot be made a player just now still plays, and a later page takes the seat in.
        with suppress(Refusal):
            player = await make_browsers_player(request, response, NewPlayer(name=body.name, key=body.player_key))
    seated = await seat_person(visit, seat, body, body.agreement, player)
    if player and body.name and (name := clean_name(body.name, visit.site.guards.limits)) != player.name:
        await visit.site.hub.store.write(players.set_name, player.id, name)
    return seated


@router.post("/tables/{id}/agreement", response_model=PageView)
async def agree(visit: AtTable, body: CardChanges) -> Response:
    return visit.view(await visit.change(body.command()))


@router.post("/tables/{id}/swap", response_model=PageView)
async def swap(visit: AtTable, body: Swap) -> Response:
    command = partial(seating.swap, first=body.first, second=body.second, version=body.version)
    return visit.view(await visit.change(command))


@router.post("/tables/{id}/free")
async def free(visit: AtTable, body: Freeing) -> None:
    """As the public route, but only if the seat still has the sitter that the caller saw."""
    await visit.change(partial(seating.free, seat=body.seat, version=body.version))


@router.post("/tables/{id}/leave")
async def leave(visit: AtTable, body: Leaving) -> None:
    await visit.change(partial(seating.ask_to_leave, ticket=body.ticket))


@router.post("/tables/{id}/reclaim")
async def reclaim(visit: AtTable, body: Reclaim, player: BrowsersPlayer) -> Seating:
    visit.count_change()
    leavers, device = visit.room.table.leavers.values(), device_of(player) if player else None
    player_id = next(
        (leaver.player for leaver in leavers if leaver.ticket == digest(body.ticket)), player.id if player else None
    )
    command = partial(seating.reclaim, ticket=body.ticket, key=body.key, device=device)
    table = await visit.room.do(visit.token, await blocking.keeping_apart(visit.site.hub.store, player_id, command))
    return Seating(token=seating.reclaimed_token(table, body.ticket, body.key))


@router.post("/tables/{id}/abandon", response_model=PageView)
async def abandon(visit: AtTable, body: Abandon) -> Response:
    return visit.view(await visit.change(partial(playing.abandon, match=body.match, absence=visit.site.absence)))


@router.post("/tables/{id}/stand-in/{seat}", response_model=PageView)
async def stand_in(visit: AtTable, seat: Seat) -> Response:
    return visit.view(await visit.change(partial(seating.stand_in, seat=seat, absence=visit.site.absence)))


@router.post("/tables/{id}/resume", response_model=PageView)
async def resume(visit: AtTable) -> Response:
    return visit.view(await visit.room.do(visit.token, seating.come_back))


@router.post("/tables/{id}/rematch", response_model=PageView)
async def rematch(visit: AtTable, body: Rematch) -> Response:
    return visit.view(await visit.room.do(visit.token, body.command()))


@router.post("/tables/{id}/chat", response_model=PageView)
async def chat(visit: AtTable, body: NewChatLine) -> Response:
    table, guards = visit.room.table, visit.site.guards
    speaker = table.people[identify(table, visit.token).seated()]
    if body.phrase not in (None, *playing.PHRASES):
        raise Invalid("bad_request", problem=f"phrase: one of {', '.join(playing.PHRASES)}")
    text = None if body.phrase else clean_line(body.text, guards.limits)
    guards.chat.take(speaker.id)
    return visit.view(await visit.room.do(visit.token, partial(playing.say, text=text, phrase=body.phrase), visit.key))


@router.post("/tables/{id}/allow-chat", response_model=PageView)
async def allow_chat(visit: AtTable, body: Allowing) -> Response:
    return visit.view(await visit.change(partial(playing.allow_chat, allowed=body.allowed)))


@router.post("/tables/{id}/take-back", response_model=PageView)
async def take_back(visit: AtTable, body: TakeBack) -> Response:
    return visit.view(await visit.room.take_back(visit.token, body.version, body.key))
