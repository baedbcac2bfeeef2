"""Private routes of reviews: uploaded records, verdicts, and deals to share or play again."""

from __future__ import annotations

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel

from coinche.access.tokens import derive_token
from coinche.bots import DEFAULT_LEVEL
from coinche.daily import shares
from coinche.game.options import Value
from coinche.game.seats import SEATS, Seat
from coinche.protocol.bodies import Level, OpenedTable, Whole
from coinche.protocol.errors import Invalid
from coinche.records.errors import RecordError
from coinche.reviews import saved, sources
from coinche.reviews.answers import ProgressShape, ReviewProgress, Summary
from coinche.reviews.errors import BadRecord
from coinche.reviews.positions import LaidOutDeal, lay_out
from coinche.server.context import Address, RequestKey, Site, TheSite, json_response
from coinche.server.cookies import MeIfAny
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.runtime.middleware import RECORD_PATH
from coinche.tables.formats import Retry
from coinche.tables.state import Pace, Settings
from coinche.tables.stored import WrittenDeal, agreements_of, read_deal

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class Opponents(BaseModel):
    level: Level = DEFAULT_LEVEL
    pace: Pace = "normal"


class RetryFrom(Opponents):
    seat: Seat
    kept: Whole
    """How many of the deal's actions stand."""


class Share(BaseModel):
    seat: Seat


class Upload(BaseModel):
    source: str


class SharedLink(BaseModel):
    id: str


class SharedTerms(BaseModel):
    seat: Seat
    rules: dict[str, Value]


async def _source(site: TheSite, player: MeIfAny, source: str) -> sources.Source:
    return await sources.find(site.hub, source, player.id if player else None)


TheSource = Annotated[sources.Source, Depends(_source)]


@router.post(RECORD_PATH.removeprefix(router.prefix))
async def upload(site: TheSite, address: Address, request: Request) -> Upload:
    """The body is the file's bytes, in whatever encoding it was saved."""
    limits = site.guards.limits
    site.guards.uploads_and_shares.take(address)
    read = partial(sources.read_upload, await request.body(), limits.record_deals, limits.record_deal_actions)
    try:
        record = await site.hub.thinkers.run_record_job(read)
    except BadRecord as refusal:
        # The problem is an English sentence. A page in another language words it again from its code.
        if isinstance(refusal.__cause__, RecordError):
            refusal.params |= refusal.__cause__.coded()
        raise
    return Upload(source=await saved.keep(site.hub.store, "record", record))


@router.get("/reviews/{source}", response_model=sources.Contents)
async def contents(site: TheSite, found: TheSource) -> Response:
    return json_response(await site.hub.thinkers.run_record_job(found.contents))


@router.get("/reviews/{source}/deals/{number}", response_model=LaidOutDeal)
async def positions(site: TheSite, found: TheSource, number: int) -> Response:
    written = found.written(number)
    return json_response(
        await site.hub.thinkers.run_record_job(lambda: lay_out(read_deal(written), agreements_of(written)))
    )


@router.post("/reviews/{source}/deals/{number}/verdicts", response_model=ReviewProgress)
async def verdicts(
    site: TheSite, address: Address, found: TheSource, number: int, first: Seat | None = None
) -> Response:
    """The actions of the seat `first` are judged before the others."""
    written, held = found.written(number), await found.at_stake(site.hub.thinkers)
    progress = await site.coach.review(written, partial(site.guards.reviews.take, address), held[number - 1], first)
    return json_response(progress._asdict())


@router.post("/reviews/{source}/summary", response_model=ProgressShape[Summary])
async def summary(
    site: TheSite, address: Address, found: TheSource, people: Annotated[tuple[Seat, ...], Query()] = ()
) -> Response:
    """The seats of `people` are summed up without what a bot did in them."""
    progress = await site.coach.summary(found, people, partial(site.guards.reviews.take, address))
    return json_response(progress.without_steps())


@router.post("/reviews/{source}/deals/{number}/retry")
async def retry(
    site: TheSite, address: Address, key: RequestKey, found: TheSource, number: int, body: RetryFrom
) -> OpenedTable:
    return await _play_again(site, address, key, found.written(number), body.kept, body.seat, body, found.closed_until)


@router.post("/reviews/{source}/deals/{number}/share")
async def share(
    site: TheSite, address: Address, player: MeIfAny, found: TheSource, number: int, body: Share
) -> SharedLink:
    """A copy of the deal, with no name and no trace of its table."""
    deal = found.to_share(number)
    site.guards.uploads_and_shares.take(address)
    return SharedLink(id=await shares.share(site.hub.store, deal, body.seat, player))


@router.get("/shares/{name}")
async def shared_terms(site: TheSite, name: str) -> SharedTerms:
    shared = await saved.fetch(site.hub.store, "share", name)
    return SharedTerms(seat=shared["seat"], rules=shared["deal"]["rules"])


@router.post("/shares/{name}/play")
async def play_shared(site: TheSite, address: Address, key: RequestKey, name: str, body: Opponents) -> OpenedTable:
    shared = await saved.fetch(site.hub.store, "share", name)
    # The same key sent to another route must not make that route's table count as an attempt at this deal.
    key = key and derive_token(key, name)
    opened = await _play_again(site, address, key, shared["deal"], 0, Seat(shared["seat"]), body)
    await shares.note_table(site.hub.store, name, opened.id)
    return opened


async def _play_again(
    site: Site,
    address: str,
    key: str | None,
    written: WrittenDeal,
    kept: int,
    seat: Seat,
    bots: Opponents,
    opens_at: float = 0,
) -> OpenedTable:
    """A table that begins once `seat` is taken."""
    deal = await asyncio.to_thread(read_deal, written)
    if kept >= len(deal.actions):
        raise Invalid("bad_request", problem=f"kept: fewer than the deal's {len(deal.actions)} actions")
    site.admit_table(address)
    others = {other: bots.level for other in SEATS if other is not seat}
    format = Retry(
        await asyncio.to_thread(deal.rewound, kept), deal, agreements=agreements_of(written), opens_at=opens_at
    )
    table_id, token = await site.hub.open(deal.rules, Settings(bots.pace), others, format, key)
    return OpenedTable(id=table_id, token=token)
