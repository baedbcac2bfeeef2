"""What a hand is worth before the play. The weights are rounded least-squares fits to simulated deals."""

from __future__ import annotations

from functools import lru_cache

from coinche.game.announcements import carre_points, combinations
from coinche.game.cards import SUITS, Card, Strain
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE
from coinche.game.seats import Seat

Hand = tuple[Card, ...]
# Results are cached because the expert runs the same hands through many auctions.
_remembered = lru_cache(maxsize=8192)

_TRUMPS = {"J": 24, "9": 12, "A": 6, "10": 3}
_TWO_LATE_CARDS = 16
_LEAST_FOR_SWEEP = 95
"""The least `attack` of any hand that wins every trick by itself, so a weaker hand needs no closer look."""
# For a defender, each trump honour has a worth, and a number of other trumps that it takes to guard it.
_GUARDED = {"J": (12, 0), "9": (10, 1), "A": (8, 2), "10": (3, 2)}
# An announcement is counted at less than its points, because it scores only if the other side has none better.
_ANNOUNCED = {20: 5, 50: 35, 100: 85, 150: 140, 200: 200}


@_remembered
def ranks(hand: Hand, suit: str) -> tuple[str, ...]:
    return tuple(card.rank for card in hand if card.suit == suit)


@_remembered
def attack(hand: Hand, strain: Strain) -> float:
    """The trick points that this hand's side can expect as takers, beside an average partner."""
    late = len(hand) < 8
    if strain in (Strain.NO_TRUMPS, Strain.ALL_TRUMPS):
        return 55 + _without_ruffs(hand, strain) + _TWO_LATE_CARDS * late
    trumps = ranks(hand, strain)
    points = 33 + sum(_TRUMPS.get(rank, 0) for rank in trumps) + 9 * len(trumps) - 2.5 * max(0, len(trumps) - 4)
    for suit in SUITS:
        if suit.value != strain.value:
            plain = ranks(hand, suit)
            points += 11.5 * ("A" in plain) + 4.5 * ("10" in plain and len(plain) > 1)
            points += 0 if late else 4.5 * max(0, 2 - len(plain))
    return points + _TWO_LATE_CARDS * late


@_remembered
def defence(hand: Hand, strain: Strain) -> float:
    """The points that this hand should cost the other side's contract. An average defender has about 15.

    That is less than its cards take, because the takers bid knowing that they lack them.
    """
    # Six cards defend better than they look: two more will come, and the takers bid without seeing their own last two.
    late = 6 * (len(hand) < 8)
    if strain in (Strain.NO_TRUMPS, Strain.ALL_TRUMPS):
        return 0.7 * _without_ruffs(hand, strain) + late
    trumps = ranks(hand, strain)
    points: float = sum(worth for rank, (worth, guards) in _GUARDED.items() if rank in trumps and len(trumps) > guards)
    points += 5 * len(trumps) + 10 * max(0, len(trumps) - 3)
    for suit in SUITS:
        if suit.value != strain.value:
            plain = ranks(hand, suit)
            points += 5.5 * ("A" in plain) + 3 * ("10" in plain and len(plain) > 1)
    return points + late


def counts_belote(rules: Rules) -> bool:
    """Whether a belote helps to make a contract."""
    return rules.belote != "none" and rules.belote_counts


def denies_belote(hand: Hand, strain: Strain, rules: Rules) -> bool:
    """Whether the takers can count no belote in this trump suit."""
    return not counts_belote(rules) or "K" + strain in hand or "Q" + strain in hand


def belotes(hand: Hand, strain: Strain, rules: Rules) -> int:
    """What this hand's belotes would count if its side were the takers."""
    suits = rules.ranking(strain).high_suits if counts_belote(rules) else ()
    return BELOTE * sum("K" + suit in hand and "Q" + suit in hand for suit in suits)


def announcements(hand: Hand, strain: Strain, rules: Rules) -> int:
    """What this hand's announcements can be expected to count."""
    return _announced(hand, tuple(carre_points(rules, strain).items())) if rules.announcements else 0


@_remembered
def _announced(hand: Hand, carres: tuple[tuple[str, int], ...]) -> int:
    return sum(_ANNOUNCED[held.points] for held in combinations(Seat.S, hand, dict(carres)))


def sweeps(hand: Hand, partners: Hand, strain: Strain, rules: Rules, leads: bool) -> bool:
    """Whether each card should win, or fall under one of partner's cards, unless a suit is very badly split."""
    if len(hand) < 8 or not (partners or attack(hand, strain) >= _LEAST_FOR_SWEEP):
        return False
    # One risk is allowed, and having to reach partner's cards in the right order counts as that risk.
    ranking, risked = rules.ranking(strain), bool(partners)
    for suit in SUITS:
        mine = len(ranks(hand, suit))
        ours = sorted((ranking.strength[card] for card in (*hand, *partners) if card.suit is suit), reverse=True)
        masters = sum(strength == 7 - place for place, strength in enumerate(ours))
        missing = 8 - len(ours)
        if masters < (missing if suit is ranking.trumps else min(mine, missing)):
            # The suit still runs unless one defender has all the rest of it, which uses up the one risk.
            if risked or masters < max(2, missing - 1):
                return False
            risked = True
        if not (ranking.trumps or leads or masters):
            return False  # The defenders may lead this suit and win the first trick.
    return True


def stops_capot(hand: Hand, strain: Strain, rules: Rules, leads: bool) -> bool:
    """Whether this hand is sure of a trick: by a well guarded trump or, with no trump suit, a master to lead."""
    ranking = rules.ranking(strain)
    if ranking.trumps is None:
        return leads and any(ranking.strength[card] == 7 for card in hand)
    trumps = sorted((ranking.strength[card] for card in hand if card.suit is ranking.trumps), reverse=True)
    return any(7 - strength < len(trumps) for strength in trumps)


def _without_ruffs(hand: Hand, strain: Strain) -> float:
    first, second, third = ("A", "10", "K") if strain is Strain.NO_TRUMPS else ("J", "9", "A")
    points = 0.0
    for suit in SUITS:
        held = ranks(hand, suit)
        if first in held:
            points += (18 if strain is Strain.NO_TRUMPS else 16) + 4 * max(0, len(held) - 3)
            points += (9 + 4 * (third in held)) * (second in held)
        elif second in held and len(held) > 1:
            points += 5
    return points
