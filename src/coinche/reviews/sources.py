"""The deals that may be reviewed, tried again or shared: the open ones of a table's match, or an uploaded record's."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from typing_extensions import TypedDict

from coinche.coach.litiges import Held, held_in
from coinche.game.refusals import Param
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import Seat, Team
from coinche.live import history
from coinche.live.hub import Hub
from coinche.live.thinkers import Thinkers
from coinche.records.agreements import write_agreements
from coinche.records.errors import FailedCheck, UnreadableRecord
from coinche.records.fairness import replay_with_warnings
from coinche.records.record import Record, read_record
from coinche.records.warnings import Doubt, RecordWarning
from coinche.reviews import saved
from coinche.reviews.errors import BadRecord, NoSuchDeal, StillClosed
from coinche.tables.callers import require_entry
from coinche.tables.stored import WrittenDeal, read_deal, with_agreements, write_deal
from coinche.tables.views.deals import describe_result
from coinche.tables.views.fields import CallShape, ResultShape
from coinche.tables.views.history import History


class BotMove(CallShape):
    place: int


class Contents(TypedDict):
    players: Mapping[Seat, str]
    results: list[ResultShape]
    released: list[dict[Team, int]]
    """For each deal, the held points that went to a side as it ended."""
    by_bots: list[list[BotMove]]
    """For each deal, the actions that a bot is known to have made."""
    held_back: bool
    may_share: bool
    warnings: Sequence[dict[str, Param]]


@dataclass(frozen=True, slots=True)
class Source:
    players: Mapping[Seat, str]
    deals: list[WrittenDeal]
    """They are left as stored, since replaying them takes time and most requests need only one."""
    held_back: bool = False
    """Whether one more deal is finished, but not yet open."""
    by_bots: Sequence[Sequence[int]] = ()
    """For each deal of a table, the places of the actions that a bot made. A record does not say."""
    warnings: Sequence[dict[str, Param]] = ()
    """What is doubtful in an uploaded record, each as a `cause` with its parameters."""
    closed_until: float = 0
    """Until then, only those who played these deals may see them."""

    def written(self, number: int) -> WrittenDeal:
        if not 1 <= number <= len(self.deals):
            raise NoSuchDeal("deal_not_open")
        return self.deals[number - 1]

    def may_share(self) -> bool:
        return time.time() >= self.closed_until

    def to_share(self, number: int) -> WrittenDeal:
        if not self.may_share():
            raise StillClosed("not_shared_yet")
        return self.written(number)

    def bots_places(self, number: int) -> Sequence[int]:
        return self.by_bots[number - 1] if self.by_bots else ()

    def contents(self) -> Contents:
        """The players and each deal's result. This replays every deal, so keep it off the event loop."""
        results = self._results()
        return {
            "players": self.players,
            "results": [describe_result(result, number) for number, result in enumerate(results, 1)],
            "released": [each.released for each in self._held(results)],
            "by_bots": [self._bot_moves(number) for number in range(1, len(results) + 1)],
            "held_back": self.held_back,
            "may_share": self.may_share(),
            "warnings": self.warnings,
        }

    async def at_stake(self, thinkers: Thinkers) -> list[int]:
        """For each deal, the points that earlier litiges left for its winner."""
        if not self.deals or not self._rules().turns_a_card:
            return [0] * len(self.deals)
        return [each.at_stake for each in self._held(await thinkers.run_record_job(self._results))]

    def _bot_moves(self, number: int) -> list[BotMove]:
        moves = [move.split(":") for move in self.written(number)["actions"].split()]
        return [
            {"place": place, "seat": Seat(moves[place][0]), "action": moves[place][1]}
            for place in self.bots_places(number)
        ]

    def _rules(self) -> Rules:
        return Rules(**self.deals[0]["rules"])

    def _results(self) -> list[Result]:
        return [_result(json.dumps(deal)) for deal in self.deals]

    def _held(self, results: Sequence[Result]) -> list[Held]:
        return [*held_in(self._rules(), results)] if results else []


# A page polls for a review several times a second, and each poll needs the results of the match's other deals.
@lru_cache(maxsize=1024)
def _result(written: str) -> Result:
    result = read_deal(json.loads(written)).result
    assert result is not None
    return result


async def find(hub: Hub, name: str, player: str | None = None) -> Source:
    """`name` is a table's id and a match's number, with a dash between, or an upload's id. `player` is who asks."""
    if found := re.fullmatch(r"([0-9a-f]{24})-([0-9]{1,9})", name):
        table = (await hub.room(found[1])).table
        require_entry(table, time.time(), player=player)
        shown = await history.open_deals(hub, History(table, int(found[2])))
        return Source(*shown, closed_until=table.format.closed_until())
    return Source(**await saved.fetch(hub.store, "record", name))


def read_upload(data: bytes, most_deals: int, most_actions: int) -> dict[str, Any]:
    """What to keep of a record file: the players, the finished deals and the warnings."""
    with _as_bad_record():
        record = read_record(data)
    try:
        return _worth_keeping(record, most_deals, most_actions)
    except BadRecord as refusal:
        # An ignored field is the likely cause: without its "actions" a deal is unfinished.
        if record.warnings:
            refusal.params |= {f"warning_{name}": value for name, value in record.warnings[0].coded().items()}
        raise


def _worth_keeping(record: Record, most_deals: int, most_actions: int) -> dict[str, Any]:
    if len(record.deals) > most_deals:
        raise BadRecord("too_many_deals", limit=most_deals)
    if any(len(deal.actions) > most_actions for deal in record.deals):
        raise BadRecord("deal_too_long", limit=most_actions)
    with _as_bad_record():
        match, warnings = replay_with_warnings(record)
    deals = [
        with_agreements(write_deal(deal), write_agreements(recorded.agreements))
        for deal, recorded in zip(match.deals, record.deals, strict=True)
        if deal.result
    ]
    if not deals:
        raise BadRecord("no_finished_deal")
    if len(deals) < len(match.deals):
        warnings.append(RecordWarning(Doubt("left_unfinished"), len(match.deals)))
    return {
        "players": {seat: _printable(name) for seat, name in record.players.items()},
        "deals": deals,
        "warnings": [warning.coded() for warning in (*record.warnings, *warnings)],
    }


@contextmanager
def _as_bad_record() -> Iterator[None]:
    try:
        yield
    except (UnreadableRecord, FailedCheck) as error:
        raise BadRecord("bad_record", problem=_printable(str(error))) from error


def _printable(text: str) -> str:
    """An uploaded file can hold half a surrogate pair, which we could not send back as UTF-8."""
    return " ".join(text.encode(errors="replace").decode().split())
