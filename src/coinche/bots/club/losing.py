"""Whether a deal is already lost, whatever cards are still to come."""

from __future__ import annotations

from coinche.bots.reasons import Decision, because
from coinche.game.actions import SilentCard
from coinche.game.cards import LAST_TRICK, TRICK_POINTS, Card
from coinche.game.scoring import BELOTE, Tally, score
from coinche.game.seats import Team
from coinche.game.view import View


def keeping_rebelote(view: View, decision: Decision) -> Decision:
    """The same card, played silently if it is a rebelote that would go to the other side."""
    for action in view.legal:
        if isinstance(action, SilentCard) and action.card is decision.action and loses_outright(view, action.card):
            return because(action, "silent_rebelote")
    return decision


def loses_outright(view: View, card: Card) -> bool:
    """Whether this seat's side loses outright after `card`, even with every other trick and any belote left."""
    assert view.contract is not None and view.trick is not None
    contract, rules, us = view.contract, view.rules, view.seat.team
    ranking = rules.ranking(contract.bid.strain)
    if contract.takers is not us and not (contract.coinched and rules.coinched_takes_all):
        return False
    trick = view.trick.add(card, ranking)
    tricks = (*view.tricks, trick) if len(trick.cards) == 4 else view.tricks
    lost = [trick for trick in tricks if trick.winner and trick.winner.team is not us]
    theirs = sum(ranking.points[card] for trick in lost for card in trick.cards)
    if len(tricks) == 8 and tricks[-1] in lost:
        theirs += LAST_TRICK
    gone = {card for trick in (*view.tricks, view.trick) for card in trick.cards}
    our_suits = {said.card.suit for said in view.belotes if said.seat.team is us}
    our_suits |= {suit for suit in ranking.high_suits if "K" + suit not in gone and "Q" + suit not in gone}
    their_belotes = sum(said.word == "rebelote" and said.seat.team is not us for said in view.belotes)

    def tally(team: Team, points: int, swept: bool, belotes: int) -> Tally:
        alone = swept and all(trick.winner is contract.taker for trick in tricks)
        announcements = sum(shown.points for shown in view.shown if shown.seat.team is team)
        return Tally(points, swept, alone, announcements, BELOTE * belotes)

    at_best = {
        us: tally(us, TRICK_POINTS - theirs, not lost, len(our_suits)),
        us.other: tally(us.other, theirs, len(lost) == 8, their_belotes),
    }
    return score(rules, contract, at_best).winner is us.other
