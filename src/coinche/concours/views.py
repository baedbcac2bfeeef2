"""A concours as it is sent: to programs, to the pages, and to a team."""

from __future__ import annotations

from dataclasses import asdict
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from coinche.concours import stages, weekly
from coinche.concours.plan import Online, Plan
from coinche.concours.standings import Placing, standings
from coinche.concours.state import Concours, Forfeit, Outcome, Report, Round, Sides, Teams
from coinche.game.options import Value
from coinche.game.proof import commit_to


class ConcoursTeam(TypedDict):
    id: int
    name: str


class ConcoursTable(TypedDict):
    teams: tuple[int, int]
    partners: tuple[int, int] | None
    """In a mêlée, the partner of each of `teams`."""
    scores: tuple[float, float] | None
    id: str | None
    """The live table's, which is null with real cards."""


class ConcoursRound(TypedDict):
    bye: int | None
    byes: list[int]
    """All who sit out, since a mêlée or pools may have several. `bye` is the first."""
    tables: list[ConcoursTable]
    commitment: NotRequired[str]
    """In duplicate, the SHA-256 of the secret that the round is dealt from."""
    secret: NotRequired[str | None]
    """In duplicate. It is null until the round is over."""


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
    bot: str | None
    alone: bool
    joined: int | None


class HallTable(TypedDict):
    number: int
    sides: Sides
    id: str | None
    scores: tuple[float, float] | None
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
    draw_at: float | None
    next_week: str | None
    """The id of the concours that this one has opened."""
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
    online: Online | None
    draw_at: float | None
    next_week: str | None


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
        "draw_at": concours.draw_at,
        "next_week": weekly.week_after(concours),
        "teams": [cast(HallTeam, asdict(team)) for team in concours.teams],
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
        "online": hall["plan"].online,
        "draw_at": hall["draw_at"],
        "next_week": hall["next_week"],
    }


def _public_round(concours: Concours, played: Round) -> ConcoursRound:
    tables = [
        ConcoursTable(
            teams=(table.sides[0][0], table.sides[1][0]),
            partners=(table.sides[0][1], table.sides[1][1]) if concours.plan.melee else None,
            scores=concours.scores(result) if result else None,
            id=_table_id(played, place),
        )
        for place, (table, result) in enumerate(zip(played.draw.tables, played.outcomes(), strict=True))
    ]
    shown = ConcoursRound(bye=next(iter(played.draw.byes), None), byes=[*played.draw.byes], tables=tables)
    if played.secret:
        shown["commitment"], shown["secret"] = commit_to(played.secret), None if played.sealed else played.secret
    return shown


def _table_id(played: Round, place: int) -> str | None:
    return played.live.tables[place] if played.live and played.begun else None


def _hall_round(concours: Concours, played: Round) -> HallRound:
    return {
        "drawn": played.drawn,
        "knockout": played.draw.knockout,
        "groups": played.draw.groups,
        "byes": played.draw.byes,
        "ends_at": played.ends_at,
        "tables": [_hall_table(concours, played, *each) for each in enumerate(played.outcomes())],
    }


def _hall_table(concours: Concours, played: Round, place: int, result: Outcome | None) -> HallTable:
    table = played.draw.tables[place]
    reports = [played.reports.get((place, side)) for side in (0, 1)]
    disputed = all(reports) or "disputed" in reports
    return {
        "number": table.number,
        "sides": table.sides,
        "id": _table_id(played, place),
        "scores": concours.scores(result) if result else None,
        "forfeit": result if isinstance(result, str) else None,
        "state": "in" if played.results[place] else "disputed" if disputed else "sent" if any(reports) else "out",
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
