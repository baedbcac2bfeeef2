"""The seasoned player: the strongest that needs only plain Python, and so the one that plays with no server."""

from __future__ import annotations

from coinche.bots.club import Club
from coinche.bots.club.losing import keeping_rebelote
from coinche.bots.reasons import Decision
from coinche.game.view import View


class Seasoned(Club):
    """At Belote it takes as the club player does. Its seed picks the layouts in which it plays out the last tricks."""

    # Its networks take some milliseconds to load, and a server never needs them.
    def _call(self, view: View) -> Decision:
        from coinche.bots.seasoned.calls import choose_call

        return super()._call(view) if view.turned else choose_call(view)

    def _play(self, view: View) -> Decision:
        from coinche.bots.seasoned.cards import choose_card

        return keeping_rebelote(view, choose_card(view, self.seed).decision)
