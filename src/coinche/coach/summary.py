"""A match's reviews, added up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from coinche.game.seats import SEATS, Seat, Team

_COSTLIEST = 3


def summarise(reviews: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The summary of a match's reviews. Each is as `Review.to_json` gives it, with its deal's `number` added."""
    count = max(1, len(reviews))
    moments: dict[Seat, list[dict[str, Any]]] = {seat: [] for seat in SEATS}
    for review in reviews:
        for place, step in enumerate(review["steps"]):
            if (judged := step["judgement"]) and judged["better"]:
                moments[step["seat"]].append(
                    {"deal": review["number"], "step": place, "action": step["action"], **judged}
                )
    players = {
        seat: {
            "lost_per_deal": round(sum(moment["cost"] for moment in faults) / count, 1),
            "mistakes": sum(moment["verdict"] == "mistake" for moment in faults),
            "costliest": sorted(faults, key=lambda moment: -moment["cost"])[:_COSTLIEST],
        }
        for seat, faults in moments.items()
    }
    # Over many deals the sides are equally strong, so half the difference is what each had over an even share.
    edge = sum(review["strength"][Team.NS] - review["strength"][Team.EW] for review in reviews) / 2 / count
    return {"deals": len(reviews), "players": players, "luck": {Team.NS: round(edge), Team.EW: -round(edge)}}
