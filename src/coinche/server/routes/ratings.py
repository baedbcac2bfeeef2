"""Ratings and the leaderboard: private routes, for our own pages."""

from fastapi import APIRouter

from coinche.server.errors import ERROR_RESPONSES

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)
