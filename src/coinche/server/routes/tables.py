"""The public routes of tables."""

from __future__ import annotations

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from coinche.game.agreements import Agreement
from coinche.game.seats import Seat
from coinche.live import history
from coinche.players import identity, moderation
from coinche.protocol.bodies import ActionRequest, NewTable, OpenedTable, Seating, Sitting
from coinche.protocol.errors import Invalid
from coinche.quick.blocking import keeping_apart
from coinche.records.rules_file import rules_from
from coinche.server.context import Address, AtTable, AtTableAsCached, SittingDown, TheSite, Visit, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.text import clean_name
from coinche.store.queries.players import Player
from coinche.tables.commands import seating
from coinche.tables.commands.concours import take_kept_seat
from coinche.tables.state import Settings
from coinche.tables.views.fields import TableView
from coinche.tables.views.history import History

router = APIRouter(prefix="/api", responses=ERROR_RESPONSES)
MatchNumber = Annotated[
    int | None, Query(description="An earlier match at this table, from 1. By default, the latest.")
]


@router.get("/health")
async def health(site: TheSite) -> dict[str, str]:
    """200 when the database can be read and written."""
    await site.hub.store.check_health()
    return {"status": "ok"}


@router.post("/tables")
async def open_table(site: TheSite, address: Address, body: NewTable | None = None) -> OpenedTable:
    body = body or NewTable(rules=None)
    rules = rules_from(body.rules or {})
    site.admit_table(address)
    table_id, token = await site.hub.open(
        rules, Settings(body.pace, body.clock, body.hints, body.start), body.bots or {}
    )
    return OpenedTable(id=table_id, token=token)


@router.get("/tables/{id}", response_model=TableView)
async def view_table(visit: AtTable) -> Response:
    """The caller's view: a spectator's without a seat's token."""
    return visit.view(await visit.room.look(visit.token))


@router.post("/tables/{id}/start", response_model=TableView)
async def start_table(visit: AtTable) -> Response:
    """By the host, once the seats are filled."""
    return visit.view(await visit.room.do(visit.token, partial(seating.start, absence=visit.site.absence)))


@router.post("/tables/{id}/seats/{seat}")
async def take_seat(visit: SittingDown, seat: Seat, body: Sitting) -> Seating:
    """Sit down, or with the host's token seat a bot. At a concours's table, send the team's token."""
    if body.bot:
        await visit.change(partial(seating.seat_bot, seat=seat, level=body.bot, absence=visit.site.absence))
        return Seating(token=None)
    return await seat_person(visit, seat, body)


async def seat_person(
    visit: Visit, seat: Seat, body: Sitting, agreement: Agreement | None = None, player: Player | None = None
) -> Seating:
    if body.key is None:
        raise Invalid("bad_request", problem="key: a person needs one, of 16 characters or more")
    name = None if body.name is None else clean_name(body.name, visit.site.guards.limits)
    visit.count_change()
    if body.player is not None:
        player = await identity.require(visit.site.hub.store, body.player)
    moderation.require_welcome(player, visit.room.table.settings.listed)
    # A join recognises its own repeats, since it must answer them with the token.
    sit = partial(take_kept_seat, team=visit.team) if visit.team else partial(seating.join, agreement=agreement)
    device = identity.device_of(player) if player else None
    command = partial(sit, seat=seat, name=name, key=body.key, entropy=body.entropy, device=device)
    # A concours's draw takes no notice of blocks, so one must not cost a team its game.
    player_id = player.id if player and not visit.team else None
    table = await visit.room.do(visit.token, await keeping_apart(visit.site.hub.store, player_id, command))
    return Seating(token=seating.joined_token(table, seat, body.key))


@router.delete("/tables/{id}/seats/{seat}")
async def free_seat(visit: AtTable, seat: Seat) -> dict[str, int]:
    """By its occupant or the host. It ends the seat's token."""
    table = await visit.change(partial(seating.free, seat=seat))
    return {"version": table.version}


@router.post("/tables/{id}/actions", response_model=TableView)
async def act(visit: AtTableAsCached, body: ActionRequest) -> Response:
    return visit.view(await visit.room.act(visit.token, body.action, body.version, body.key, body.entropy))


@router.get("/tables/{id}/record", response_model=dict[str, Any])
async def record(visit: AtTable, match: MatchNumber = None) -> Response:
    """The record file, of the finished deals whose hands may be shown."""
    # This counts as a spectator's look: it keeps a table of bots playing, but does not take a seat back from a bot.
    table = await visit.room.look(None)
    return json_response(await history.record(visit.site.hub, History(table, match)))
