"""What every bot does, whatever its level."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from coinche.bots.reasons import Decision, because
from coinche.game.actions import Action, Call
from coinche.game.agreements import Agreement, Raises, Signals
from coinche.game.view import View


@dataclass(frozen=True)
class Bot(ABC):
    """A player that is a program. It remembers nothing, so one bot can serve any seat of any table."""

    seed: int = 0
    signals: Signals | None = field(default=None, kw_only=True)
    raises: Raises | None = field(default=None, kw_only=True)
    """What its side plays, whatever a view says. With None, it plays what the view says."""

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
        if self.signals or self.raises:
            shown = view.agreements.of(view.seat)
            own = Agreement(self.signals or shown.signals, self.raises or shown.raises)
            view = view.under(view.agreements.changed(view.seat.team, own))
        if view.phase == "auction":
            return self._call(view)
        if Call.DECLARE in view.legal:
            return because(Call.DECLARE, "declare")
        return self._play(view)

    @abstractmethod
    def _call(self, view: View) -> Decision: ...

    @abstractmethod
    def _play(self, view: View) -> Decision: ...
