"""A duplicate round once it is over: each deal, with what every table made of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from coinche.concours import duplicate
from coinche.concours.errors import Missing, OutOfTurn
from coinche.concours.state import Concours, Live, Round, Sides
from coinche.game.proof import commit_to
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.live.journal import read_finished
from coinche.tables.formats import duplicate_deal
from coinche.tables.views.deals import describe_outcome
from coinche.tables.views.fields import ResultShape


class ComparedTable(TypedDict):
    table: int
    """Its place in the draw, from 1."""
    sides: Sides
    margin: int
    points: float
    """North–South's, like the margin."""
    result: ResultShape | None
    source: str | None
    """What the review knows its match by. Like `result`, it is null in an imported concours."""


class ComparedDeal(TypedDict):
    commitment: str
    secret: str
    deal: int
    deals: int
    """How many the round had."""
    dealer: Seat
    hands: Mapping[Seat, Sequence[str]]
    stock: Sequence[str]
    mean: float
    tables: list[ComparedTable]


async def compare(hub: Hub, concours: Concours, round_number: int, number: int) -> ComparedDeal:
    """One deal at a time, since each table's must be replayed."""
    played = concours.round(round_number)
    if not (played.live and played.secret):
        raise Missing("not_duplicate", round=round_number)
    if played.sealed:
        raise OutOfTurn("round_sealed")
    live, means = played.live, duplicate.means(played.margins)
    if not 1 <= number <= len(means):
        raise Missing("no_deal_in_round", round=round_number, deal=number)
    places = sorted(place for place, margins in played.margins.items() if len(margins) >= number)
    stored = {place: await hub.store.archived_deal(live.tables[place], 1, number) for place in places}
    deal = duplicate_deal(live.rules, played.secret, number)
    return {
        "commitment": commit_to(played.secret),
        "secret": played.secret,
        "deal": number,
        "deals": len(means),
        "dealer": deal.dealer,
        "hands": deal.hands,
        "stock": deal.stock,
        "mean": duplicate.shown(means[number - 1]),
        "tables": await hub.thinkers.run_record_job(lambda: _tables(played, live, number, stored)),
    }


def _tables(played: Round, live: Live, number: int, stored: Mapping[int, str | None]) -> list[ComparedTable]:
    mean = duplicate.means(played.margins)[number - 1]
    return [
        {
            "table": place + 1,
            "sides": played.draw.tables[place].sides,
            "margin": played.margins[place][number - 1],
            "points": duplicate.shown(played.margins[place][number - 1] - mean),
            "result": describe_outcome(read_finished(body).played.deal, number) if body else None,
            "source": f"{live.tables[place]}-1" if body else None,
        }
        for place, body in stored.items()
    ]
