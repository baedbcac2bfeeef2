"""What the coach's worker processes run. A worker imports this module, so it brings in nothing of the store.

Most of the coach's modules bring NumPy and the solver, which the server never loads, so each task imports its own.
"""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from coinche.game.seats import Seat
from coinche.game.view import View
from coinche.tables.stored import WrittenDeal, agreements_of, read_deal


def judged_seats(written: WrittenDeal) -> dict[int, Seat]:
    """Who acted at each place that is judged."""
    from coinche.coach import review

    deal = read_deal(written)
    return {place: deal.actions[place].seat for place in review.judged_places(deal)}


def judge_step(written: WrittenDeal, place: int, held: int) -> dict[str, Any]:
    from coinche.coach import review

    return review.task(read_deal(written), place, held=held, agreements=agreements_of(written))().to_json()


def outline(written: WrittenDeal) -> dict[str, Any]:
    """The review without its judged steps."""
    from coinche.coach import review

    return review.assemble(read_deal(written), ()).to_json()


def hint(view: View) -> dict[str, Any]:
    from coinche.coach import hints

    return asdict(hints.hint(view))


def advice(view: View) -> dict[str, Any]:
    from coinche.coach.advice import advise
    from coinche.coach.take_advice import advise_take

    return (advise_take if view.turned else advise)(view).to_json()
