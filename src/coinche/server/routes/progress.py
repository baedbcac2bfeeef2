"""A player's history, figures and puzzles: private routes, for our own pages."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from coinche.game.seats import Seat
from coinche.progress import figures, history, puzzles
from coinche.server.context import TheSite
from coinche.server.cookies import Me
from coinche.server.errors import ERROR_RESPONSES
from coinche.store.queries import progress

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)

_MATCH = r"^[0-9a-f]{24}-[0-9]{1,9}$"
"""A table's id and a match's number, as a review's address has them."""


class GameFigures(figures.Figures):
    reviewing: bool
    """Whether this server reviews matches in the background."""


class SeatPlayed(BaseModel):
    seat: Seat | None


class PuzzleAnswer(BaseModel):
    attempt: Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
    action: str


def _match_key(name: str) -> progress.MatchKey:
    table, _, number = name.partition("-")
    return table, int(number)


@router.get("/history")
async def past_matches(
    site: TheSite, player: Me, after: Annotated[str | None, Query(pattern=_MATCH)] = None
) -> history.PastMatches:
    return await history.page(site.hub.store, player.id, _match_key(after) if after else None)


@router.get("/history/{match}")
async def seat_played(site: TheSite, player: Me, match: Annotated[str, Path(pattern=_MATCH)]) -> SeatPlayed:
    seat = await site.hub.store.read(progress.seat_played, player.id, _match_key(match))
    return SeatPlayed(seat=Seat(seat) if seat else None)


@router.get("/figures/{game}")
async def game_figures(site: TheSite, player: Me, game: Literal["coinche", "belote"]) -> GameFigures:
    reviewing = site.guards.limits.background_reviews_per_hour > 0
    return {**await figures.of_player(site.hub.store, player.id, game), "reviewing": reviewing}


@router.get("/puzzles")
async def due_puzzles(site: TheSite, player: Me) -> puzzles.DuePuzzles:
    return await puzzles.due(site.hub.store, player.id)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(site: TheSite, player: Me, puzzle_id: str) -> puzzles.Puzzle:
    return await puzzles.set_out(site.hub, player.id, puzzle_id)


@router.post("/puzzles/{puzzle_id}/answers")
async def answer_puzzle(site: TheSite, player: Me, puzzle_id: str, body: PuzzleAnswer) -> puzzles.Solution:
    return await puzzles.answer(site.hub.store, player.id, puzzle_id, body.attempt, body.action)
