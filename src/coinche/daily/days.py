"""A player's attempts at the deals of the day: beginning one, and how they went."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import cast

from typing_extensions import TypedDict

from coinche.access.tokens import derive_id, derive_token, is_id, new_secret
from coinche.daily import deals
from coinche.daily.errors import NoResult
from coinche.daily.expert import ExpertInSouth
from coinche.daily.field import Field, Fields, Spread
from coinche.game.options import Game
from coinche.game.seats import Seat
from coinche.live.hub import Hub
from coinche.live.journal import read_finished
from coinche.store.queries import daily
from coinche.store.queries.daily import Attempt
from coinche.store.queries.players import Player
from coinche.tables.commands.devices import awaited
from coinche.tables.state import Pace, Settings
from coinche.tables.views.deals import describe_outcome
from coinche.tables.views.fields import ResultShape

_LATEST = 4
"""How many attempts a player is reminded of, today's included."""


class DailyAttempt(TypedDict):
    day: date
    game: Game
    table: str
    played: int
    score: int | None
    """South's side's points less the other's, once every deal is played."""
    rank: int | None
    """None unless it was finished in time, by a player who is not banned."""
    players: int
    """How many are ranked, once this attempt is finished."""


class Today(TypedDict):
    day: date
    ends_at: float
    streak: int
    attempts: dict[Game, DailyAttempt | None]
    earlier: list[DailyAttempt]


class DailyResults(TypedDict):
    attempt: DailyAttempt
    late: bool
    mine: list[ResultShape]
    expert: list[ResultShape] | None
    """None while they are being worked out."""
    spread: Spread


class Days:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store
        self._fields, self.expert = Fields(hub.store), ExpertInSouth(hub)

    async def begin(self, player: Player, game: Game, pace: Pace, now: float, admit: Callable[[], None]) -> str:
        """The player's table for today, which is opened if need be. `admit` may refuse a new one."""
        day, latest = deals.day_at(now), await self._store.read(daily.latest, player.id, _LATEST)
        if begun := next((each for each in latest if (each.day, each.game) == (day, game)), None):
            return begun.table
        admit()
        secret = await self._store.write(daily.secret_of, day, game, new_secret())
        # Requests that race share this key, and so one table. Its host's token is given to nobody.
        key, format = derive_token(secret, player.id), deals.format_of(day, game, secret)
        await self._store.write(daily.begin, player.id, day, game, derive_id(key), format.opens_at)
        bots, south = dict.fromkeys(Seat.S.round[1:], deals.LEVEL), {Seat.S: awaited(player.id, player.name)}
        table_id, _ = await self._hub.open(deals.RULES[game], Settings(pace), bots, format, key, people=south)
        await self.expert.results(day, game)
        return table_id

    async def today(self, player: Player | None, now: float) -> Today:
        day, attempts, streak = deals.day_at(now), [], 0
        if player and (latest := await self._store.read(daily.latest, player.id, _LATEST)):
            attempts = [_describe(player, each, await self._field(player, each)) for each in latest]
            streak = await self._store.read(daily.streak, player.id, day)
        begun = {each["game"]: each for each in attempts if each["day"] == _date(day)}
        return {
            "day": _date(day),
            "ends_at": (day + 1) * deals.DAY,
            "streak": streak,
            "attempts": {"coinche": begun.get("coinche"), "belote": begun.get("belote")},
            "earlier": [each for each in attempts if each["day"] != _date(day)],
        }

    async def results(self, player: Player, table_id: str) -> DailyResults:
        """Even the expert's contracts would tell of the cards, so these are only for one who has finished."""
        found = await self._store.read(daily.latest, player.id, 1, table_id) if is_id(table_id) else []
        if not found or (score := (attempt := found[0]).score) is None:
            raise NoResult("no_daily_result")
        played = map(read_finished, await self._store.archived(table_id, 1))
        mine = await self._hub.thinkers.run_record_job(
            lambda: [describe_outcome(each.played.deal, each.played.number) for each in played]
        )
        field, expert = await self._field(player, attempt), await self.expert.results(attempt.day, attempt.game)
        return {
            "attempt": _describe(player, attempt, field),
            "late": not attempt.in_time,
            "mine": mine,
            "expert": expert,
            "spread": field.spread(score, _score(expert) if expert else score),
        }

    async def _field(self, player: Player, attempt: Attempt) -> Field:
        if attempt.score is None:
            return Field({})
        field = await self._fields.of(attempt.day, attempt.game)
        return field.including(attempt.score) if _is_ranked(player, attempt) else field


def _is_ranked(player: Player, attempt: Attempt) -> bool:
    return bool(attempt.in_time) and player.banned_at is None


def _describe(player: Player, attempt: Attempt, field: Field) -> DailyAttempt:
    score = attempt.score
    return {
        "day": _date(attempt.day),
        "game": cast(Game, attempt.game),
        "table": attempt.table,
        "played": attempt.played,
        "score": score,
        "rank": field.rank_of(score) if score is not None and _is_ranked(player, attempt) else None,
        "players": field.size,
    }


def _date(day: int) -> date:
    return datetime.fromtimestamp(day * deals.DAY, UTC).date()


def _score(results: list[ResultShape]) -> int:
    us = Seat.S.team
    return sum(result["scores"][us] - result["scores"][us.other] for result in results)
