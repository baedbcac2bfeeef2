"""A concours that comes back each week, and the season's table of its players."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from coinche.access.tokens import digest
from coinche.concours import stages
from coinche.concours.changes import AnyChange
from coinche.concours.changes.organising import Linked, Planned
from coinche.concours.changes.weeks import Followed
from coinche.concours.plan import LAST_TIME
from coinche.concours.standings import standings
from coinche.concours.state import Concours

WEEK = 7 * 86_400
SEASON = 13
"""How many weeks count."""


Entrant = tuple[int, str, str | None]
"""A team, with the id and the name of one of its players."""


@dataclass(slots=True)
class SeasonLine:
    name: str | None
    rank: int = 0
    points: int = 0
    played: int = 0
    won: int = 0


def next_id(name: str) -> str:
    return digest("week after", name)[:24]


def week_before(concours: Concours) -> str | None:
    """An imported copy names its original's previous week too, but is no part of that season."""
    return concours.previous if concours.previous and next_id(concours.previous) == concours.id else None


def week_after(concours: Concours) -> str | None:
    return next_id(concours.id) if concours.repeated else None


def is_to_repeat(concours: Concours) -> bool:
    """Only one that was played to its end is, so a concours that people have stopped entering dies out."""
    online = concours.plan.online
    return bool(online and online.weekly) and not concours.repeated and stages.is_over(concours)


def next_week(concours: Concours, now: float) -> list[AnyChange]:
    """The opening of the next: the same terms and the same organisers, and no team."""
    online = concours.plan.online
    assert online and online.starts_at is not None
    starts_at = next_start(online.starts_at, online.zone or "UTC", now)
    plan = replace(concours.plan, online=replace(online, starts_at=starts_at))
    links = (
        Linked(token, link.role, link.name)
        for token, link in concours.links.items()
        if not (link.team or link.withdrawn)
    )
    return [Planned(concours.name, concours.rules, plan), Followed(concours.id), *links]


def next_start(starts_at: float, zone: str, now: float) -> float:
    """The next time that is the same weekday and hour on that zone's clocks, whatever summer time has done."""
    start = datetime.fromtimestamp(starts_at, _zone(zone)) + timedelta(weeks=max(1, (now - starts_at) // WEEK))
    while start.timestamp() <= now:
        start += timedelta(weeks=1)
    return min(start.timestamp(), LAST_TIME)


def _zone(name: str) -> tzinfo:
    """A browser may name a zone that this server does not know, and that must not stop the concours."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def season(weeks: Iterable[tuple[Concours, Sequence[Entrant]]]) -> list[SeasonLine]:
    """The best first. A week is worth a point, and one more for each team that finished behind."""
    lines: dict[str, SeasonLine] = {}
    for concours, entrants in weeks:
        ranks = {each.team: each.rank for each in standings(concours)} if stages.is_over(concours) else {}
        for team, player_id, name in entrants:
            if rank := ranks.get(concours.team(team).joined or team):
                line = lines.setdefault(player_id, SeasonLine(name))
                line.points += 1 + sum(other > rank for other in ranks.values())
                line.played, line.won = line.played + 1, line.won + (rank == 1)
    places: dict[int, int] = {}
    ordered = sorted(lines.values(), key=lambda line: -line.points)
    return [replace(line, rank=places.setdefault(line.points, place)) for place, line in enumerate(ordered, 1)]
