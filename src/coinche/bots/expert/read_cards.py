"""How likely a hand makes the cards that were played from it.

Each card has an appeal in each situation, from public facts alone, and a player picks among their legal cards in
proportion to it. So a ten thrown on the opponents' trick suggests that there was nothing smaller.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from coinche.bots.expert.card_sets import PLACES, Floats, Ints, holding_table, suit_bytes
from coinche.game.actions import Bid
from coinche.game.cards import PACK, Card, Ranking
from coinche.game.seats import Seat
from coinche.game.tricks import Trick, playable
from coinche.game.view import PublicView

_CARELESS = 0.12
"""The share of cards picked with no regard to their appeal."""


class Choice(NamedTuple):
    seat: Seat
    card: Card
    traits: Mapping[Card, tuple[str, ...]]
    """The traits of the card played, and of each other card that would have been legal beside it."""


def choices(view: PublicView, skip: Seat | None = None) -> Iterator[Choice]:
    assert view.contract is not None
    ranking = view.rules.ranking(view.contract.bid.strain)
    unplayed = sorted(PACK, key=ranking.strength.__getitem__)
    for number, trick in enumerate((*view.tricks, *([view.trick] if view.trick else []))):
        before = Trick(trick.leader)
        # Cards in the trick still count: a king is no master while the ace lies beside it.
        masters = set({card.suit: card for card in unplayed}.values())
        for seat, played in trick.plays:
            if seat is not skip:
                legal = [card for card in unplayed if card in playable((played, card), before, ranking, view.rules)]
                if before.cards:
                    traits = _following(legal, before, masters, ranking, seat.team is view.contract.takers)
                else:
                    traits = _leading(view, legal, seat, number, masters, ranking)
                yield Choice(seat, played, dict(traits))
            unplayed.remove(played)
            before = before.add(played, ranking)


def _kind(card: Card, ranking: Ranking) -> str:
    return "trump" if card.suit is ranking.trumps else "high" if card.suit in ranking.high_suits else "plain"


def _leading(
    view: PublicView, cards: list[Card], seat: Seat, number: int, masters: set[Card], ranking: Ranking
) -> Iterator[tuple[Card, tuple[str, ...]]]:
    assert view.contract is not None
    bids = {(caller, call.strain.value) for caller, call in view.calls if isinstance(call, Bid)}
    opener = next(caller for caller, call in view.calls if isinstance(call, Bid) and _is_ours(view, caller, call))
    role = "opener" if seat is opener else "supporter" if seat is opener.partner else "defender"
    led = [trick.cards[0].suit for trick in view.tricks[:number]]
    for card in cards:
        start = f"lead {role} {_kind(card, ranking)}"
        rounds = min(2, led.count(card.suit))
        partners = (seat.partner, card.suit.value) in bids
        yield card, (f"{start} {card.rank}", f"{start} round {rounds} {card in masters:d}", f"{start} bid {partners:d}")


def _is_ours(view: PublicView, caller: Seat, bid: Bid) -> bool:
    """Whether this is a bid by the takers in the strain that they play."""
    assert view.contract is not None
    return caller.team is view.contract.takers and bid.strain is view.contract.bid.strain


def _following(
    cards: list[Card], trick: Trick, masters: set[Card], ranking: Ranking, taking: bool
) -> Iterator[tuple[Card, tuple[str, ...]]]:
    assert trick.best is not None
    led, best = trick.cards[0].suit, trick.best
    winner = "partner" if trick.winner is trick.turn.partner else "opponent"
    firm = "last" if len(trick.cards) == 3 else "firm" if best in masters or best.suit is not led else "open"
    for card in cards:
        start = f"{'follow' if card.suit is led else 'discard'} {winner} {firm} {_kind(card, ranking)}"
        beats = ranking.beats(card, best)
        yield card, (f"{start} {beats:d} {card.rank}", f"{start} {beats:d} {card in masters:d} {taking:d}")


def likelihood(made: Sequence[Choice], hands: Ints, model: Mapping[str, float]) -> Floats:
    """The likelihood of one seat's choices, for each hand as dealt."""
    appeals = np.zeros((len(PACK), len(made)))
    for step, choice in enumerate(made):
        for card, traits in choice.traits.items():
            appeals[PLACES[card], step] = exp(sum(model.get(trait, 0) for trait in traits))
    chosen = appeals[[PLACES[choice.card] for choice in made], range(len(made))]
    both = np.concatenate([appeals, np.sign(appeals)], axis=1)
    sums = sum(holding_table(both[8 * n : 8 * n + 8])[suit] for n, suit in enumerate(suit_bytes(hands)))
    total_appeal, legal_count = np.split(np.asarray(sums), 2, axis=1)
    chances: Floats = ((1 - _CARELESS) * chosen / total_appeal + _CARELESS / legal_count).prod(axis=1)
    return chances
