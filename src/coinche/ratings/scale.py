"""The scale of ratings, the bots' places on it, and how a match moves a rating.

It reads as in chess: a pair whose mean is 400 above the other's wins ten matches for each that it loses.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import log, sqrt

from openskill.models import BradleyTerryFull

from coinche.store.queries.ratings import Rating, Stage

NEWCOMER = Rating(mu=1500, sigma=350, matches=0, stage=Stage.UNPLAYED)
ANCHORS: Mapping[str, Mapping[str, int]] = {
    "coinche": {"beginner": 970, "club": 1500, "expert": 1740},
    "belote": {"beginner": 1340, "club": 1500, "expert": 1760},
}
"""By game and level, from `benchmark ratings`. They never move, so a rating means the same on every server."""

_SETTLED_SIGMA = 200
_DRIFT = 12
"""The doubt that each match adds, so that a rating can follow someone who improves."""
# openskill adds up a pair's ratings, and divides the pairs' difference by beta × √2.
_BETA = 2 * 400 / log(10) / sqrt(2)
_LONGEST = 2.0


def anchor(game: str, level: str) -> Rating:
    return Rating(ANCHORS[game][level], sigma=0, matches=0, stage=Stage.SETTLED)


def after_match(own: Rating, partner: Rating, opponents: Sequence[Rating], won: bool, length: float) -> Rating:
    """`length` is 1 for a match of the usual length.

    Luck evens out as the square root of the deals played. So a short match is nearer to a toss, and counts for less.
    """
    model = BradleyTerryFull(
        beta=_BETA / sqrt(min(length, _LONGEST)),
        tau=_DRIFT * sqrt(min(length, 1)),
        limit_sigma=True,
        # The default slows the fall of sigma for games of many sides. With two it would stay provisional for too long.
        gamma=lambda *_: 1.0,
    )
    teams = [[model.rating(each.mu, each.sigma) for each in team] for team in ((own, partner), opponents)]
    new = model.rate(teams, ranks=[1, 2] if won else [2, 1])[0][0]
    return Rating(
        new.mu, new.sigma, own.matches + 1, Stage.SETTLED if new.sigma <= _SETTLED_SIGMA else Stage.PROVISIONAL
    )
