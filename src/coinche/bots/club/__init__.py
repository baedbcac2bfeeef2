"""A club player: it keeps the custom, counts the cards and follows the usual habits of play."""

from __future__ import annotations

from coinche.bots.bot import Bot
from coinche.bots.club.bidding import choose_call
from coinche.bots.club.cardplay import choose_card
from coinche.bots.club.losing import keeping_rebelote
from coinche.bots.club.taking import choose_take
from coinche.bots.reasons import Decision
from coinche.game.view import View


class Club(Bot):
    """This bot leaves nothing to chance, so its seed changes nothing."""

    def _call(self, view: View) -> Decision:
        if view.turned:
            return choose_take(view.hand, view.taking())
        return choose_call(view.hand, view.auction(), agreements=view.agreements)

    def _play(self, view: View) -> Decision:
        return keeping_rebelote(view, choose_card(view))
