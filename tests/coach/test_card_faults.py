"""Every explanation is held against the real hands, which it was not allowed to see."""

from collections import Counter
from itertools import permutations
from string import Formatter

from coinche.bots import create
from coinche.coach.card_faults import card_faults
from coinche.coach.explanations import EXPLANATIONS
from coinche.game.cards import Card
from tests.bots.positions import wild_deals


def winners(deal, card):
    """The seats that can end up with the trick after this card."""
    number, found, open_ = len(deal.play.tricks), set(), [deal.play.act(deal.turn, card)]
    while open_:
        play = open_.pop()
        if len(play.tricks) > number:
            found.add(play.tricks[number].winner)
        else:
            open_ += [play.act(play.turn, each) for each in play.legal(play.turn) if isinstance(each, Card)]
    return found


def holds(deal, card, better, code, params):
    seat, play = deal.turn, deal.play
    ranking, us = play.ranking, {seat, seat.partner}
    others = [each for holder, hand in play.hands.items() if holder is not seat for each in hand]
    against = [each for holder, hand in play.hands.items() if holder not in us for each in hand]
    extra = ranking.points[card] - ranking.points[better]

    def master(of):
        return not any(each.suit is of.suit and ranking.beats(each, of) for each in others)

    claims = {
        "shown_out": lambda: (
            params["seat"] not in us and all(c.suit is not card.suit for c in play.hands[params["seat"]])
        ),
        "nothing_to_draw": lambda: all(each.suit is not ranking.trumps for each in against),
        "gave_points": lambda: not (winners(deal, card) | winners(deal, better)) & us and params["points"] == extra,
        "missed_points": lambda: winners(deal, card) | winners(deal, better) <= us and params["points"] == -extra,
        "missed_trick": lambda: winners(deal, better) <= us and not winners(deal, card) & us,
        "wasted_trump": lambda: winners(deal, better) <= us and card.suit is ranking.trumps,
        "overpaid": lambda: winners(deal, better) <= us and ranking.beats(card, better),
        "threw_master": lambda: master(card) and seat not in winners(deal, card),
        "took_generale": lambda: play.contract.taker is seat.partner and ranking.beats(card, play.trick.best),
    }
    return claims[code](), set(claims)


def test_every_explanation_of_a_card_is_true():
    seen = Counter()
    for seed in range(120):
        for deal in wild_deals(seed, create("club")):
            view = deal.view(deal.turn)
            cards = [action for action in view.legal if isinstance(action, Card)][:4]
            for card, better in permutations(cards, 2):
                for why, _ in card_faults(view, card, better):
                    true, codes = holds(deal, card, better, why.code, why.params)
                    assert true, (deal, why)
                    assert set(why.params) == {
                        name for _, name, _, _ in Formatter().parse(EXPLANATIONS[why.code]) if name
                    }
                    seen[why.code] += 1
    assert set(seen) == codes
