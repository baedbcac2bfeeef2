"""A player's history, figures and puzzles: private routes, for our own pages."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from coinche.game.options import Game
from coinche.game.seats import Seat
from coinche.progress import figures, history, puzzles
from coinche.protocol.bodies import MATCH_NAME, match_named
from coinche.server.context import TheSite
from coinche.server.cookies import Me, MeChanging
from coinche.server.errors import ERROR_RESPONSES
from coinche.store.queries import played

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class GameFigures(figures.Figures):
    reviewing: bool
    """Whether this server reviews matches in the background."""


class SeatPlayed(BaseModel):
    seat: Seat | None


class PuzzleAnswer(BaseModel):
    attempt: Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
    action: str


@router.get("/history")
async def past_matches(
    site: TheSite, player: Me, after: Annotated[str | None, Query(pattern=MATCH_NAME)] = None
) -> history.PastMatches:
    return await history.page(site.hub.store, player.id, match_named(after) if after else None)


@router.get("/history/{match}")
async def seat_played(site: TheSite, player: Me, match: Annotated[str, Path(pattern=MATCH_NAME)]) -> SeatPlayed:
    table_id, number = match_named(match)
    seat = (await site.hub.store.read(played.seats_at, player.id, table_id)).get(number)
    return SeatPlayed(seat=Seat(seat) if seat else None)


@router.get("/figures/{game}")
async def game_figures(site: TheSite, player: Me, game: Game) -> GameFigures:
    reviewing = site.guards.limits.background_reviews_per_hour > 0
    return {**await figures.of_player(site.hub.store, player.id, game), "reviewing": reviewing}


@router.get("/puzzles")
async def due_puzzles(site: TheSite, player: Me) -> puzzles.DuePuzzles:
    return await puzzles.due(site.hub.store, player.id)


@router.get("/puzzles/{puzzle_id}")
async def puzzle(site: TheSite, player: Me, puzzle_id: str) -> puzzles.Puzzle:
    return await puzzles.set_out(site.hub, player.id, puzzle_id)


@router.post("/puzzles/{puzzle_id}/answers")
async def answer_puzzle(site: TheSite, player: MeChanging, puzzle_id: str, body: PuzzleAnswer) -> puzzles.Solution:
    return await puzzles.answer(site.hub.store, player.id, puzzle_id, body.attempt, body.action)
