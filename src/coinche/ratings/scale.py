"""The scale of ratings."""

from __future__ import annotations

from coinche.store.queries.ratings import Rating, Stage

NEWCOMER = Rating(mu=1500, sigma=350, matches=0, stage=Stage.UNPLAYED)
