"""What was wrong with a take or a pass in Belote: the trumps held, and the take's chance on what the player knew."""

from __future__ import annotations

from functools import partial

from coinche.bots import valuation
from coinche.bots.conventions import custom
from coinche.coach.call_mechanisms import MISSED
from coinche.coach.evidence import Fault, Mechanism
from coinche.coach.explanations import Explanation
from coinche.coach.forecasts import Forecasts
from coinche.game.actions import TAKE, Action, Bid
from coinche.game.contract import Contract
from coinche.game.view import View

_SAMPLES = 96
_FAIR = 60
"""The percentage at which a take begins to pay: a failed take loses more than a made one gains."""
_CLEARLY_LIKELIER = 10
_LONG, _SHORT = 4, 2


def take_fault(view: View, said: Action, better: Action, seed: int) -> Fault | None:
    facts, failing = _Facts(view, seed), Mechanism("losing_contract")
    grounds: tuple[Mechanism, ...]
    if not isinstance(said, Bid):
        reason, grounds = facts.missed(better) if isinstance(better, Bid) else None, MISSED
    elif isinstance(better, Bid):
        reason, grounds = (
            facts.likelier("wrong_trumps", Contract(view.seat, better), said),
            (Mechanism("wrong_strain"),),
        )
    elif reason := facts.needless(said):
        grounds = (Mechanism("wrong_strain"), failing)
    else:
        reason, grounds = facts.rash(said), (failing,)
    return Fault(reason, grounds) if reason else None


class _Facts:
    def __init__(self, view: View, seed: int) -> None:
        assert view.turned is not None
        self.view, self.turned, self.forecasts = view, view.turned, Forecasts(view, _SAMPLES, seed)
        self.six = (*view.hand, view.turned)

    def missed(self, take: Bid) -> Explanation | None:
        percent, suit = self._percent(take), take.strain
        if percent < _FAIR:
            left_jack = self.turned.rank == "J" and self.turned.suit == suit.value
            return Explanation.of("left_the_jack", suit=suit) if left_jack else None
        because = partial(Explanation.of, suit=suit, percent=percent)
        if suit not in custom.SUIT_STRAINS:
            return because("missed_take")
        trumps = valuation.ranks(self.six, suit)
        if "J" in trumps and "9" in trumps:
            return because("missed_jack_and_nine")
        if len(trumps) >= _LONG:
            return because("missed_length", count=len(trumps))
        if "J" in trumps:
            return because("missed_jack")
        if self.view.rules.belote_counts and valuation.belotes(self.six, suit, self.view.rules):
            return because("missed_belote")
        return because("missed_take")

    def rash(self, take: Bid) -> Explanation | None:
        percent, suit = self._percent(take), take.strain
        if percent > _FAIR:
            return None
        because = partial(Explanation.of, suit=suit, percent=percent)
        if suit not in custom.SUIT_STRAINS:
            return because("rash_take")
        trumps = valuation.ranks(self.six, suit)
        if "J" not in trumps and "9" not in trumps:
            return because("took_without_masters")
        if len(trumps) <= _SHORT:
            return because("took_short")
        return because("rash_take" if "J" in trumps else "took_without_jack")

    def needless(self, take: Bid) -> Explanation | None:
        """A pass would have left a better take: partner's, or the player's own in the second round."""
        view = self.view
        if view.contract:
            ours = view.contract.takers is view.seat.team
            return self.likelier("took_over_partner", view.contract, take) if ours else None
        if view.taking().second_round:
            return None
        later = (Bid.of(TAKE, suit) for suit in custom.SUIT_STRAINS if suit.value != self.turned.suit)
        best = max(later, key=lambda bid: valuation.attack(self.six, bid.strain))
        return self.likelier("took_too_soon", Contract(view.seat, best), take)

    def likelier(self, code: str, other: Contract, take: Bid) -> Explanation | None:
        percent, taken = self._chance(other), self._percent(take)
        telling = percent >= max(_FAIR, taken + _CLEARLY_LIKELIER)
        return Explanation.of(code, suit=other.bid.strain, percent=percent, other=taken) if telling else None

    def _percent(self, take: Bid) -> int:
        return self._chance(Contract(self.view.seat, take))

    def _chance(self, contract: Contract) -> int:
        return self.forecasts.of(contract).percent
