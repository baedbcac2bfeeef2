"""The expert: it samples deals that fit its view, solves them, and takes the action that scores best on average."""

from __future__ import annotations

from dataclasses import dataclass

from coinche.bots.bot import Bot
from coinche.bots.reasons import Decision
from coinche.game.view import View

SAMPLES = 64


@dataclass(frozen=True)
class Expert(Bot):
    samples: int = SAMPLES
    """How many deals it solves for a call or in the first trick. A limit in seconds would make its choices vary."""

    # NumPy and the solver are slow to load, and a server's start must not wait for them.
    def _call(self, view: View) -> Decision:
        from coinche.bots.expert.calls import choose_call

        return choose_call(view, self.samples, self.seed)

    def _play(self, view: View) -> Decision:
        from coinche.bots.expert.cards import choose_card

        return choose_card(view, self.samples, self.seed)
