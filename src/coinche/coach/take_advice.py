"""Should I take? Each take's chance and its worth against passing, for five cards and the turned one."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any

from coinche.bots import Decision, takes
from coinche.bots.expert.appraisal import Appraisal
from coinche.coach.advice import Advice, Offer, offer_of
from coinche.coach.forecasts import Forecasts
from coinche.coach.hints import advised, usual_decision
from coinche.coach.weighing import appraise
from coinche.game.actions import Call
from coinche.game.contract import Contract
from coinche.game.view import View

_SAMPLES = 400


@dataclass(frozen=True, slots=True)
class Take(Offer):
    gain: int | None
    """The side's score less the other's after this take, less the same after a pass. None if a pass is forbidden."""
    error: int | None
    """The standard error of `gain`."""


@dataclass(frozen=True, slots=True)
class TakeAdvice(Advice):
    offers: tuple[Take, ...]
    """Every take that the rules allow now, the best first."""
    advised: Decision

    def to_json(self) -> dict[str, Any]:
        return Advice.to_json(self) | {
            "turned": self.view.turned,
            "place": self.place,
            "round": self.round,
            "advised": {"action": self.advised.action, "reason": asdict(self.advised.reason)},
        }

    @property
    def place(self) -> int:
        """From 1 for the first to speak, to 4 for the dealer."""
        return 1 + self.view.dealer.next.round.index(self.view.seat)

    @property
    def round(self) -> int:
        return 1 + self.view.taking().second_round


def advise_take(view: View, seed: int = 0) -> TakeAdvice:
    usual, forecasts = usual_decision(view), Forecasts(view, _SAMPLES, seed)
    appraisal = appraise(view, view.legal, _SAMPLES, f"advice {seed}").appraisal
    means = appraisal.means()
    ranked = sorted(takes.open_to(view.taking()), key=lambda bid: -means[bid])
    return TakeAdvice(
        view=view,
        offers=tuple(_take(offer_of(forecasts, Contract(view.seat, bid)), appraisal) for bid in ranked),
        custom=usual,
        standing=offer_of(forecasts, view.contract) if view.contract else None,
        advised=advised(view, appraisal, usual),
    )


def _take(offer: Offer, appraisal: Appraisal) -> Take:
    gain = error = None
    if Call.PASS in appraisal.actions:
        gain, error = map(round, appraisal.gain(offer.bid, over=Call.PASS))
    return Take(offer.bid, offer.chance, offer.score, offer.margin, gain, error)
