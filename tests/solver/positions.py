"""Positions reached by real play, and their values by plain minimax over the engine."""

from random import Random

import numpy as np

from coinche import Deal
from coinche.game.actions import GENERALE
from coinche.game.cards import PACK, Card
from coinche.game.seats import SEATS


def contracted(deal, taker, bid):
    while not deal.play:
        deal = deal.act(deal.turn, bid if deal.turn == taker and not deal.contract else "pass")
    return deal


def cards(deal):
    return [action for action in deal.legal(deal.turn) if isinstance(action, Card)]


def played(deal, count, draw):
    for _ in range(count):
        deal = deal.act(deal.turn, draw.choice(cards(deal)))
    return deal


def random_position(rules, bid, seed, left):
    draw = Random(seed)
    deal = Deal.new(rules, dealer=draw.choice(SEATS), seed=seed)
    return played(contracted(deal, draw.choice(SEATS), bid), 32 - left, draw)


def unbeaten_position(rules, bid, seed, left):
    """The takers, or the bidder of a générale, have won every trick so far. They hold mostly the strongest cards."""
    draw = Random(seed)
    ranking = rules.ranking(contracted(Deal.new(rules, seed=0), "S", bid).contract.bid.strain)
    while True:
        pack = sorted(PACK, key=lambda card: draw.gauss(ranking.strength[card] + 4 * (card.suit is ranking.trumps), 2))
        taker, rest = draw.choice(SEATS), draw.sample(pack[:24], 24)
        hands = dict(zip(taker.round, (pack[24:], rest[:8], rest[8:16], rest[16:]), strict=True))
        deal = contracted(Deal.new(rules, dealer=draw.choice(SEATS), hands=hands), taker, bid)
        winners = (taker,) if deal.contract.bid.height == GENERALE else (taker, taker.partner)
        while len(deal.play.moves) < 32 - left and all(trick.winner in winners for trick in deal.play.tricks):
            deal = played(deal, 1, draw)
        if all(trick.winner in winners for trick in deal.play.tricks):
            return deal


def minimax(deal):
    """What `solve` should give. It cuts nothing, and only remembers positions that are the same in every way."""
    contract, known = deal.contract, {}

    def value(play):
        if play.turn is None:
            tally = play.tally(contract.takers)
            if contract.bid.height == GENERALE:
                return 252 * tally.alone
            return 252 if tally.swept else tally.trick_points
        choose = max if play.turn.team is contract.takers else min
        if play.trick.cards:
            return choose(values(play).values())
        key = tuple(play.hands.values()), play.turn, play.tally(contract.takers), {t.winner for t in play.tricks}
        key = (*key[:3], frozenset(key[3]))
        if key not in known:
            known[key] = choose(values(play).values())
        return known[key]

    def values(play):
        return {card: value(play.act(play.turn, card)) for card in play.legal(play.turn) if isinstance(card, Card)}

    return values(deal.play)


def layouts(*deals):
    rows = [[sum(1 << PACK.index(card) for card in deal.play.hands[seat]) for seat in SEATS] for deal in deals]
    return np.array(rows, np.int64)
