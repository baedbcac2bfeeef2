"""The seasoned player's hints, for a table with no server. Like that player, they are plain Python."""

from __future__ import annotations

from coinche.bots.club.losing import keeping_rebelote
from coinche.bots.reasons import Decision
from coinche.bots.seasoned import Seasoned
from coinche.bots.seasoned.cards import choose_card
from coinche.coach.suggestions import SHOWN, Hint, Suggestion
from coinche.game.actions import Call
from coinche.game.cards import Card
from coinche.game.view import View


def hint(view: View) -> Hint:
    """What `Seasoned()` would do in the place of the seat on turn. Only cards that it played out have figures."""
    if view.turn is not view.seat or view.phase != "play" or Call.DECLARE in view.legal:
        return _bare(Seasoned().decide(view))
    played, estimate = choose_card(view, seed=0)
    if (decision := keeping_rebelote(view, played)) is not played or estimate is None:
        return _bare(decision)
    best = Card(decision.action)
    ranked = sorted(estimate.margins, key=lambda card: (card is not best, -estimate.mean(card)))[:SHOWN]
    suggestions = (Suggestion(card, round(estimate.mean(card)), round(estimate.gain(best, card)[1])) for card in ranked)
    return Hint(tuple(suggestions), decision.reason, why=None, principle=None)


def _bare(decision: Decision | None) -> Hint:
    if decision is None:
        raise ValueError("A hint is for the seat on turn")
    return Hint((Suggestion(decision.action, None, None),), decision.reason, why=None, principle=None)
