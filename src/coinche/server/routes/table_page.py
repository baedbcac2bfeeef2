"""Private routes about a table, for our own pages."""

from __future__ import annotations

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.access import codes
from coinche.game.options import Value
from coinche.game.seats import Seat
from coinche.live import history
from coinche.server.bodies import Clock, Entropy, Key, Level, Seen
from coinche.server.context import Address, AtTable, AtTableAsCached, TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES, Invalid
from coinche.server.routes.tables import MatchNumber
from coinche.server.text import clean_line
from coinche.tables.callers import identify
from coinche.tables.commands import playing, seating, transfers
from coinche.tables.state import Pace
from coinche.tables.views.fields import ListingShape, PageView
from coinche.tables.views.history import History, ScoreboardLine

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)
_MOST_MATCHES = 20


class Changes(BaseModel):
    """Only the fields that are sent change."""

    pace: Pace = "normal"
    clock: Clock | None = None
    hints: bool | None = None
    listed: bool = False
    quiet: bool = False
    level: Level | None = None


class Swap(BaseModel):
    first: Seat
    second: Seat


class Rematch(BaseModel):
    match: int
    entropy: Entropy | None = None


class TakeBack(Seen):
    key: Key


class NewChatLine(BaseModel):
    text: str = ""
    phrase: str | None = None


class Code(BaseModel):
    code: str = Field(max_length=64)
    key: Key


class FoundTable(TypedDict):
    id: str
    token: str | None
    host_token: str | None


class TransferCode(TypedDict):
    code: str
    life: float


class TableMatches(TypedDict):
    seat: Seat | None
    names: dict[Seat, str | None]
    rules: dict[str, Value]
    given: bool
    """Whether the hands were chosen and not shuffled."""
    over: bool
    """Whether the latest match has ended."""
    finished: bool
    """Whether any deal of the latest match has ended."""
    matches: list[history.MatchLine]


@router.get("/tables", response_model=list[ListingShape])
async def public_tables(site: TheSite) -> Response:
    return json_response(await site.hub.listed())


@router.post("/codes")
async def use_code(site: TheSite, address: Address, body: Code) -> FoundTable:
    """A table's code leads to it. A seat's code also moves the seat here."""
    code = codes.read_code(body.code)
    # Each try is counted first and given back if it is right, so that parallel guesses cannot outrun the limit.
    site.guards.wrong_codes.take(address)
    room = await site.hub.with_code(code)
    token = host_token = None
    if len(code) == codes.TRANSFER_CODE_LENGTH:
        table = await room.do(None, partial(transfers.take_transfer, code=code, key=body.key))
        token, host_token = transfers.transferred_tokens(table, code, body.key)
    site.guards.wrong_codes.give_back(address)
    return {"id": room.table.id, "token": token, "host_token": host_token}


@router.get("/tables/{id}/matches")
async def matches(visit: AtTable) -> TableMatches:
    """The latest matches, newest first. Asking for them does not mark the caller as present."""
    table = visit.room.table
    return {
        "seat": identify(table, visit.token).seat,
        "names": {seat: person.name for seat, person in table.people.items()},
        "rules": table.rules.options(),
        "given": table.format.given_deal(1) is not None,
        "over": table.phase == "over",
        "finished": bool(table.previous or (table.current and not table.turn)),
        "matches": await history.latest_matches(visit.site.hub.store, table, _MOST_MATCHES),
    }


# The path keeps its old name, since pages that are open during an upgrade go on asking for it.
@router.get("/tables/{id}/sheet", response_model=list[ScoreboardLine])
async def scoreboard(
    visit: AtTableAsCached,
    match: MatchNumber = None,
    first: Annotated[int, Query(ge=1, le=10**6)] = 1,
    version: int | None = None,
) -> Response:
    """The finished deals. Every page asks as a deal ends, so a room that has the page's `version` is not refreshed."""
    if version is None or version > visit.room.table.version:
        await visit.room.refresh()
    return json_response(await history.scoreboard(visit.site.hub, History(visit.room.table, match), first))


@router.post("/tables/{id}/settings", response_model=PageView)
async def configure(visit: AtTable, body: Changes) -> Response:
    changes = body.model_dump(exclude_unset=True, exclude={"level"})
    return visit.view(await visit.change(partial(playing.configure, changes=changes, level=body.level)))


@router.post("/tables/{id}/swap", response_model=PageView)
async def swap(visit: AtTable, body: Swap) -> Response:
    return visit.view(await visit.change(partial(seating.swap, first=body.first, second=body.second)))


@router.post("/tables/{id}/stand-in/{seat}", response_model=PageView)
async def stand_in(visit: AtTable, seat: Seat) -> Response:
    return visit.view(await visit.change(partial(seating.stand_in, seat=seat, absence=visit.site.absence)))


@router.post("/tables/{id}/resume", response_model=PageView)
async def resume(visit: AtTable) -> Response:
    return visit.view(await visit.room.do(visit.token, seating.come_back))


@router.post("/tables/{id}/rematch", response_model=PageView)
async def rematch(visit: AtTable, body: Rematch) -> Response:
    command = partial(playing.ask_rematch, match=body.match, entropy=body.entropy)
    return visit.view(await visit.room.do(visit.token, command))


@router.post("/tables/{id}/transfer")
async def offer_transfer(visit: AtTable) -> TransferCode:
    visit.count_change()
    return {
        "code": await visit.site.hub.offer_transfer(visit.room, visit.token),
        "life": codes.TRANSFER_CODE_LIFE,
    }


@router.post("/tables/{id}/chat", response_model=PageView)
async def chat(visit: AtTable, body: NewChatLine) -> Response:
    table, guards = visit.room.table, visit.site.guards
    speaker = table.people[identify(table, visit.token).seated()]
    if body.phrase not in (None, *playing.PHRASES):
        raise Invalid("bad_request", problem=f"phrase: one of {', '.join(playing.PHRASES)}")
    text = None if body.phrase else clean_line(body.text, guards.limits)
    guards.chat.take(speaker.id)
    return visit.view(await visit.room.do(visit.token, partial(playing.say, text=text, phrase=body.phrase)))


@router.post("/tables/{id}/take-back", response_model=PageView)
async def take_back(visit: AtTable, body: TakeBack) -> Response:
    return visit.view(await visit.room.take_back(visit.token, body.version, body.key))
