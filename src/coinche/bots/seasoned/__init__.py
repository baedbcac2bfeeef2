"""The seasoned player: the club player's calls, and cards chosen by a small network. It is plain Python."""

from __future__ import annotations

from coinche.bots.club import Club
from coinche.bots.reasons import Decision
from coinche.game.view import View


class Seasoned(Club):
    # The network takes some milliseconds to load, and a server never needs it.
    def _play(self, view: View) -> Decision:
        from coinche.bots.seasoned.cards import choose_card

        return choose_card(view, self.seed)
