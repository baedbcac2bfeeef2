"""A concours as it is sent: to programs, to the pages, and to the holder of a link."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

from typing_extensions import TypedDict

from coinche.concours import stages
from coinche.concours.changes import EVENT, Event
from coinche.concours.plan import Plan
from coinche.concours.standings import Placing, standings
from coinche.concours.state import Concours, Forfeit, Link, Report, Role, Round, Scores, Sides, Teams
from coinche.game.options import Value


class ConcoursTeam(TypedDict):
    id: int
    name: str


class ConcoursTable(TypedDict):
    teams: tuple[int, int]
    partners: tuple[int, int] | None
    """In a mêlée, the partner of each of `teams`."""
    scores: tuple[int, int] | None
    id: str | None
    """The live table's, which is null with real cards."""


class ConcoursRound(TypedDict):
    bye: int | None
    byes: list[int]
    """All who sit out, since a mêlée or pools may have several. `bye` is the first."""
    tables: list[ConcoursTable]


class ConcoursView(TypedDict):
    version: int
    name: str
    over: bool
    teams: list[ConcoursTeam]
    rounds: list[ConcoursRound]
    standings: list[Placing]


class HallTeam(ConcoursTeam):
    withdrawn: bool
    kept_at: int | None


class HallTable(TypedDict):
    number: int
    sides: Sides
    scores: Scores | None
    forfeit: Forfeit | None
    state: Literal["out", "sent", "disputed", "in"]
    reports: list[Report | None]
    """What each side has sent, until the result is in."""


class HallRound(TypedDict):
    drawn: int
    knockout: bool
    groups: tuple[Teams, ...]
    byes: Teams
    ends_at: float | None
    tables: list[HallTable]


class HallView(TypedDict):
    """What the pages show to everyone."""

    version: int
    name: str
    rules: dict[str, Value]
    plan: Plan
    bye_points: int
    entries_open: bool
    over: bool
    next: stages.Stage | None
    """What can be drawn once the last round's results are in."""
    teams: list[HallTeam]
    rounds: list[HallRound]
    standings: list[Placing]


class TeamGame(TypedDict):
    round: int
    drawn: int
    table: int
    """Its place in the draw, by which routes know it."""
    side: int
    at: HallTable
    names: dict[str, str]
    """Of everyone at the table, by their ids."""
    ends_at: float | None


class TeamKnockout(TypedDict):
    consolante: bool
    left: int
    """How many teams it has this round: 0 if this team is in none, and 1 if it has won."""


class TeamView(TypedDict):
    """All that a team's phone needs, however large the concours."""

    version: int
    name: str
    over: bool
    team: HallTeam
    placing: Placing | None
    field: int
    round: int
    bye: bool
    knockout: TeamKnockout | None
    game: TeamGame | None


class TrailLine(TypedDict):
    version: int
    at: float
    role: Role | None
    """Null for a team that entered by itself, and for the opening."""
    by: str
    change: dict[str, Any]


def public_view(concours: Concours) -> ConcoursView:
    placings = standings(concours)
    ranked = {placing.team for placing in placings}
    return {
        "version": concours.version,
        "name": concours.name,
        "over": stages.is_over(concours),
        "teams": [{"id": team.id, "name": team.name} for team in concours.teams if team.id in ranked],
        "rounds": [_public_round(concours, each) for each in concours.rounds],
        "standings": placings,
    }


def hall_view(concours: Concours) -> HallView:
    return {
        "version": concours.version,
        "name": concours.name,
        "rules": concours.rules.options(),
        "plan": concours.plan,
        "bye_points": concours.plan.bye_points(concours.rules),
        "entries_open": concours.entries_open,
        "over": stages.is_over(concours),
        "next": stages.next_stage(concours),
        "teams": [
            {"id": team.id, "name": team.name, "withdrawn": team.withdrawn, "kept_at": team.kept_at}
            for team in concours.teams
        ],
        "rounds": [_hall_round(concours, each) for each in concours.rounds],
        "standings": standings(concours),
    }


def team_view(hall: HallView, team: int) -> TeamView:
    return {
        "version": hall["version"],
        "name": hall["name"],
        "over": hall["over"],
        "team": hall["teams"][team - 1],
        "placing": next((placing for placing in hall["standings"] if placing.team == team), None),
        "field": len(hall["standings"]),
        "round": len(hall["rounds"]),
        "bye": any(team in last["byes"] for last in hall["rounds"][-1:]),
        "knockout": _knockout(hall["rounds"][-1], team) if hall["rounds"] else None,
        "game": _game(hall, team) if hall["rounds"] else None,
    }


def trail(concours: Concours, events: Sequence[Event], before: int, limit: int) -> list[TrailLine]:
    """Who changed what, the latest first."""
    links: dict[int | None, Link] = {link.id: link for link in concours.links.values()}
    lines: list[TrailLine] = []
    for version in range(min(before - 1, concours.version), 0, -1)[:limit]:
        event = events[version - 1]
        change = EVENT.dump_python(event, mode="json", exclude={"change": {"token"}})["change"]
        link = links.get(event.by)
        by = "" if link is None else concours.team(link.team).name if link.team else link.name
        lines.append(TrailLine(version=version, at=event.at, role=link.role if link else None, by=by, change=change))
    return lines


def _public_round(concours: Concours, played: Round) -> ConcoursRound:
    tables = [
        ConcoursTable(
            teams=(table.sides[0][0], table.sides[1][0]),
            partners=(table.sides[0][1], table.sides[1][1]) if concours.plan.melee else None,
            scores=concours.scores(result) if result else None,
            id=None,
        )
        for table, result in zip(played.draw.tables, played.results, strict=True)
    ]
    return {"bye": next(iter(played.draw.byes), None), "byes": [*played.draw.byes], "tables": tables}


def _hall_round(concours: Concours, played: Round) -> HallRound:
    return {
        "drawn": played.drawn,
        "knockout": played.draw.knockout,
        "groups": played.draw.groups,
        "byes": played.draw.byes,
        "ends_at": played.ends_at,
        "tables": [_hall_table(concours, played, place) for place in range(len(played.results))],
    }


def _hall_table(concours: Concours, played: Round, place: int) -> HallTable:
    table, result = played.draw.tables[place], played.results[place]
    reports = [played.reports.get((place, side)) for side in (0, 1)]
    disputed = all(reports) or "disputed" in reports
    return {
        "number": table.number,
        "sides": table.sides,
        "scores": concours.scores(result) if result else None,
        "forfeit": result if isinstance(result, str) else None,
        "state": "in" if result else "disputed" if disputed else "sent" if any(reports) else "out",
        "reports": reports,
    }


def _knockout(last: HallRound, team: int) -> TeamKnockout | None:
    if not last["knockout"]:
        return None
    own = (TeamKnockout(consolante=at > 0, left=len(teams)) for at, teams in enumerate(last["groups"]) if team in teams)
    return next(own, TeamKnockout(consolante=False, left=0))


def _game(hall: HallView, team: int) -> TeamGame | None:
    last = hall["rounds"][-1]
    for place, table in enumerate(last["tables"], 1):
        if team in (everyone := table["sides"][0] + table["sides"][1]):
            return {
                "round": len(hall["rounds"]),
                "drawn": last["drawn"],
                "table": place,
                "side": int(team in table["sides"][1]),
                "at": table,
                "names": {str(each): hall["teams"][each - 1]["name"] for each in everyone},
                "ends_at": last["ends_at"],
            }
    return None
