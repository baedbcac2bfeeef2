"""The other weeks of a weekly concours, each of which has a log of its own."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from coinche.concours import weekly
from coinche.concours.changes.organising import Unlinked
from coinche.concours.errors import Missing
from coinche.concours.keeping import Asking, Keeper, Log
from coinche.concours.state import Concours
from coinche.game.refusals import Refusal


async def season_to(keeper: Keeper, log: Log) -> list[Log]:
    """This week, and then those before it that count with it."""
    return await _weeks(keeper, log, weekly.week_before)


async def withdraw_in_other_weeks(keeper: Keeper, log: Log, link: int, token: str | None) -> None:
    """A link is copied from week to week. It is withdrawn wherever the holder of `token` is an organiser too."""
    digest = [*log.concours.links][link - 1]
    for step in (weekly.week_after, weekly.week_before):
        for week in (await _weeks(keeper, log, step))[1:]:
            if copy := week.concours.links.get(digest):
                await _withdraw(keeper, week, Unlinked(copy.id), token)


async def _withdraw(keeper: Keeper, week: Log, change: Unlinked, token: str | None) -> None:
    with suppress(Refusal):
        await keeper.change(week, Asking(token, None, change.kind), lambda _: change)


async def _weeks(keeper: Keeper, log: Log, step: Callable[[Concours], str | None]) -> list[Log]:
    logs = [log]
    # An imported week comes without the one that followed it.
    with suppress(Missing):
        while len(logs) < weekly.SEASON and (name := step(logs[-1].concours)):
            logs.append(await keeper.find(name))
    return logs
