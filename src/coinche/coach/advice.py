"""What should I bid? Each sensible contract's chance and score, for a hand and the auction so far."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from coinche.bots import Decision
from coinche.bots.club import bidding
from coinche.coach.forecasts import Forecasts
from coinche.game.actions import CAPOT, GENERALE, Bid
from coinche.game.cards import Strain
from coinche.game.contract import Contract
from coinche.game.seats import Seat
from coinche.game.view import View

_GLANCE, _SAMPLES = 24, 200
_WORTH_A_LOOK = 0.2
_SENSIBLE = 0.4


@dataclass(frozen=True, slots=True)
class Offer:
    bid: Bid
    chance: float
    """The chance that the bid is made, if it is played."""
    score: int
    """The takers' score, on average."""
    margin: int
    """The takers' score less the defenders', on average."""


@dataclass(frozen=True, slots=True)
class Advice:
    view: View
    offers: tuple[Offer, ...]
    """The offers by strain, the best strain first, and within each from the lowest height up."""
    custom: Decision
    standing: Offer | None
    """The bid that stands, as its own takers would fare."""

    def to_json(self) -> dict[str, Any]:
        return {
            "seat": self.view.seat,
            "hand": self.view.hand,
            "calls": [call._asdict() for call in self.view.calls],
            "contracts": [asdict(offer) for offer in self.offers],
            "standing": self.standing and asdict(self.standing),
            "custom": {"action": self.custom.action, "reason": asdict(self.custom.reason)},
        }


def advise(view: View, seed: int = 0) -> Advice:
    bids: dict[Strain, list[Bid]] = {}
    for bid in view.legal:
        if isinstance(bid, Bid):
            bids.setdefault(bid.strain, []).append(bid)
    # Most strains are hopeless, which a few deals are enough to show.
    glance, forecasts = Forecasts(view, _GLANCE, f"glance {seed}"), Forecasts(view, _SAMPLES, seed)
    chances = {strain: glance.of(Contract(view.seat, ladder[0])).chance for strain, ladder in bids.items()}
    strains = [strain for strain, chance in chances.items() if chance >= min(_WORTH_A_LOOK, max(chances.values()))]
    ladders = [list(_ladder(forecasts, view.seat, bids[strain])) for strain in strains]
    ladders.sort(key=lambda ladder: -max(offer.margin for offer in ladder))
    offers = [offer for ladder in ladders for offer in ladder]
    return Advice(
        view=view,
        offers=tuple([offer for offer in offers if offer.chance >= _SENSIBLE] or offers[:1]),
        custom=bidding.choose_call(view.hand, view.auction()),
        standing=offer_of(forecasts, view.contract) if view.contract else None,
    )


def _ladder(forecasts: Forecasts, seat: Seat, bids: Sequence[Bid]) -> Iterator[Offer]:
    """One strain's offers: numbers up to the first unlikely one, the capot, and after a likely capot the générale."""
    sensible = True
    for bid in bids:
        if sensible or bid.height == CAPOT:
            yield (offer := offer_of(forecasts, Contract(seat, bid)))
            sensible = offer.chance >= _SENSIBLE and bid.height != GENERALE


def offer_of(forecasts: Forecasts, contract: Contract) -> Offer:
    score, against, chance = forecasts.of(contract)
    return Offer(contract.bid, round(chance, 2), round(score), round(score - against))
