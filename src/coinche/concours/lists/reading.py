"""The teams in a list. Every line but the header is accounted for: one that may be no team says why."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from coinche.concours.lists.columns import (
    Columns,
    could_be_name,
    find_header,
    guessed,
    named_columns,
    people,
    wordy_columns,
)
from coinche.concours.lists.rows import MOST_COLUMNS, MOST_ROWS, BadList, Grid, Row, Tabs, is_workbook, text_rows
from coinche.records.text import fold

Doubt = Literal["title", "note", "no_name", "no_letters", "short", "one_player", "entered"]
_TAKEN_ANYWAY = (None, "short", "one_player", "no_letters")
_TABS_TRIED = 4
_TITLE = re.compile(r"\b(concours|tournoi|tournament|liste?|inscriptions?|inscrite?s|entries|مسابقه|فهرست)\b|:$")
_NOTE = re.compile(
    r"(sous.|sub)?tota(l|ux)\b(?! [a-z]{4})|total (general|des)|جمع\b|\d+ (equipes|teams|joueurs)\b|# |//"
)
_BULLET = re.compile(r"^[-–—•*·▪]\s+")
_NUMBER = re.compile(r"^(?:n[°o] ?|#)?\d{1,3}(?: ?[-–—.):/°]+ ?| )(?=\S)", re.IGNORECASE)
_ASIDE = re.compile(
    r"(?:\bt[ée]l\b\W{0,3})?\+?\d(?:[ .-]?\d){8,}(?!\d|,\d| ?€| ?eur)|\S+@\S+\.\w+"
    r"|\b\d+(?:[.,]\d+)? ?(?:€|euros?\b)|€ ?\d+(?:[.,]\d+)?"
    r"|(?<=[-–,(] )(?:non )?payé\b|(?<=\()(?:non )?payé\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class ListLine:
    number: int
    text: str
    """The whole line, to show beside a doubt."""
    name: str
    doubt: Doubt | None
    taken: bool
    """Whether it is entered unless the organiser says otherwise."""


@dataclass(frozen=True, slots=True)
class ListColumn:
    at: int
    label: str
    """Its heading, or else a cell of it."""
    used: bool


@dataclass(frozen=True, slots=True)
class TeamList:
    lines: list[ListLine]
    columns: list[ListColumn]
    guessed: bool
    """Whether there was no header to say which of several columns hold the names."""
    tabs: list[str]
    tab: int
    cut: bool
    """Whether it has more rows or columns than are read."""


def read_list(data: bytes, melee: bool = False, tab: int | None = None, chosen: Sequence[int] = ()) -> TeamList:
    """`tab` and `chosen` are a workbook's sheet and the columns of the names, where the organiser has picked them."""
    tabs, tab, (rows, cut) = _workbook_rows(Tabs(data), tab) if is_workbook(data) else ([], 0, text_rows(data))
    if not rows and len(tabs) < 2 and not cut:
        raise BadList("list_empty")
    if len(rows) > MOST_ROWS:
        raise BadList("list_too_many_lines", limit=MOST_ROWS)
    header = find_header(rows)
    start = header.number if header else _first_team(rows)
    rows = [row for row in rows if not (header and named_columns(row) and {*row.filled} <= {*header.cells})]
    body = [row for row in rows if row.number >= start]
    wordy = wordy_columns(body)
    columns = _columns(header, chosen, wordy, melee, body)
    lines = [_line(row, row.filled[0], "title") for row in rows if row.number < start]
    lines += _tidied([*_entries(body, columns, melee, headed=bool(header))], headed=bool(header))
    return TeamList(lines, _offered(header, body, columns), not header and len(wordy) > 1, tabs, tab, cut)


def _workbook_rows(tabs: Tabs, tab: int | None) -> tuple[list[str], int, Grid]:
    """Unless one is asked for, the first sheet with a header, or else the longest."""
    tried = {at: tabs.rows(at) for at in (range(len(tabs.names))[:_TABS_TRIED] if tab is None else [tab])}
    longest = max(tried, key=lambda at: len(tried[at].rows), default=0)
    best = next((at for at, grid in tried.items() if find_header(grid.rows)), longest)
    return tabs.names, best, tried.get(best, Grid([], False))


def _first_team(rows: Sequence[Row]) -> int:
    """With no header, a title is known by its words, or by standing above a list that is numbered."""
    numbered = [row for row in rows if _NUMBER.match(" ".join(row.filled))]
    if len(numbered) > 1 and 2 * len(numbered) > len(rows) and re.match(r"\D*0?[1۱]\D", " ".join(numbered[0].filled)):
        return numbered[0].number
    titles = [row.number for row in rows[:3] if len(row.filled) == 1 and _TITLE.search(fold(row.filled[0]))]
    return titles[-1] + 1 if titles and titles[0] == rows[0].number else 0


def _columns(header: Row | None, chosen: Sequence[int], wordy: list[int], melee: bool, body: list[Row]) -> Columns:
    named = named_columns(header) if header else {}
    if chosen:
        halves = guessed(sorted(chosen), melee) if not header and len(chosen) == (2 if melee else 4) else named
        return {at: "player" if halves.get(at, "team") == "team" else halves[at] for at in chosen}
    if melee and any(people(row, named) for row in body):
        return {at: holds for at, holds in named.items() if holds != "team"}
    return named or guessed(wordy or [0], melee)


def _entries(body: Sequence[Row], columns: Columns, melee: bool, headed: bool) -> Iterator[ListLine]:
    team_at = next((at for at, holds in columns.items() if holds == "team"), MOST_COLUMNS)
    groups = _by_team(body, columns, team_at)
    named = _has_names(body, team_at)
    paired = 2 * sum(len(players) > 1 for _, players in groups) > len(groups)
    wide = 2 * sum(len(row.filled) > 1 for row in body) > len(body)
    last_wide = max((row.number for row in body if len(row.filled) > 1), default=0)
    numbers = {row.number for row in body}
    for row, players in groups:
        team, alone = row.cell(team_at), wide and len(row.filled) == 1
        name = team if team and (named or not players) else " / ".join(players)
        apart = alone and row.number > last_wide and not numbers.issuperset(range(last_wide, row.number))
        if _NOTE.match(fold(row.filled[0])) or apart:
            yield _line(row, name or row.filled[0], "note")
        elif not name or not (headed or could_be_name(name)):
            yield _line(row, name, "no_name")
        elif melee:
            yield from (_line(row, each, None) for each in players or [name])
        elif not could_be_name(name):
            yield _line(row, name, "no_letters")
        else:
            yield _line(row, name, "one_player" if paired and players == [name] else "short" if alone else None)


def _has_names(body: Sequence[Row], column: int) -> bool:
    """A column of teams often has only their numbers."""
    cells = [cell for row in body if (cell := row.cell(column))]
    return bool(cells) and 2 * sum(map(could_be_name, cells)) >= len(cells)


def _by_team(body: Sequence[Row], columns: Columns, team_at: int) -> list[tuple[Row, list[str]]]:
    """Each team's first row, and its players. Some lists have a row for each player, with the team twice or once."""
    apart = [(row, people(row, columns)) for row in body]
    joined: list[tuple[Row, list[str]]] = []
    for row, players in apart:
        first, others = joined[-1] if joined else (row, [])
        team = first.cell(team_at)
        if team and len(others) == len(players) == 1 and row.cell(team_at) in (team, ""):
            joined[-1] = (first, others + players)
        else:
            joined.append((row, players))
    return joined if 3 * len(joined) < 2 * len(apart) else apart


def _tidied(lines: list[ListLine], headed: bool) -> list[ListLine]:
    """Without what is typed around a name. A number goes only if most lines have one, so “4 As” keeps its own."""
    numbers = {found[0] for line in lines if (found := _NUMBER.match(line.name))}
    numbered = len(numbers) > 1 and 2 * len(numbers) > len(lines)

    def tidy(name: str) -> str:
        name = _NUMBER.sub("", name) if numbered else _BULLET.sub("", name)
        bare = name if headed else _ASIDE.sub("", name)
        return name if bare == name else " ".join(re.sub(r"\([\s,-]*\)", "", bare).split()).strip(" -–—,:/") or name

    return [replace(line, name=tidy(line.name)) for line in lines]


def _line(row: Row, name: str, doubt: Doubt | None) -> ListLine:
    return ListLine(row.number, " · ".join(row.filled)[:200], name, doubt, doubt in _TAKEN_ANYWAY)


def _offered(header: Row | None, body: Sequence[Row], columns: Columns) -> list[ListColumn]:
    team_at = [at for at, holds in columns.items() if holds == "team"]
    named_teams = [at for at in team_at if _has_names(body, at)]
    used = named_teams or [at for at in columns if at not in team_at] or team_at
    samples = {at: cell for row in reversed(body) for at, cell in enumerate(row.cells) if cell}
    return [ListColumn(at, (header and header.cell(at)) or samples[at], at in used) for at in sorted(samples)]
