"""What every bot does, whatever its level."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

from coinche.bots.reasons import Decision, because
from coinche.game.actions import Action, Call
from coinche.game.view import View


@dataclass(frozen=True)
class Bot(ABC):
    """A player that is a program. It remembers nothing, so one bot can serve any seat of any table."""

    seed: int = 0

    def choose(self, view: View) -> Action | None:
        """One of `view.legal`, or None off turn."""
        decision = self.decide(view)
        return decision.action if decision else None

    def decide(self, view: View) -> Decision | None:
        """The same action, with its reason. A reason tells of the hand: keep it secret until the deal is open."""
        if not isinstance(view, View):
            raise TypeError(f"A bot needs a seat's view, as from deal.view(seat), not a {type(view).__name__}")
        if view.turn is not view.seat:
            return None
        if view.phase == "auction":
            return self._call(view)
        if Call.DECLARE in view.legal:
            return because(Call.DECLARE, "declare")
        return self._play(view)

    @abstractmethod
    def _call(self, view: View) -> Decision: ...

    @abstractmethod
    def _play(self, view: View) -> Decision: ...
