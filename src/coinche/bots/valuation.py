"""What a hand is worth before the play. The weights are rounded least-squares fits to simulated deals."""

from __future__ import annotations

from functools import cache, lru_cache

from coinche.game.announcements import carre_points, combinations
from coinche.game.cards import SUITS, Card, Strain, Suit, ranking_for
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE
from coinche.game.seats import Seat

Hand = tuple[Card, ...]
Ranks = tuple[str, ...]
# Results are cached because the expert runs the same hands through many auctions.
_remembered = lru_cache(maxsize=8192)

_TRUMPS = {"J": 24, "9": 12, "A": 6, "10": 3}
_TWO_LATE_CARDS = 16
# For a defender, each trump honour has a worth, and a number of other trumps that it takes to guard it.
_GUARDED = {"J": (12, 0), "9": (10, 1), "A": (8, 2), "10": (3, 2)}
# An announcement is counted at less than its points, because it scores only if the other side has none better.
_ANNOUNCED = {20: 5, 50: 35, 100: 85, 150: 140, 200: 200}


@_remembered
def by_suit(hand: Hand) -> dict[str, Ranks]:
    held: dict[str, Ranks] = dict.fromkeys(SUITS, ())
    for card in hand:
        held[card.suit] += (card.rank,)
    return held


def ranks(hand: Hand, suit: str) -> Ranks:
    return by_suit(hand).get(suit, ())


@_remembered
def attack(hand: Hand, strain: Strain) -> float:
    """The trick points that this hand's side can expect as takers, beside an average partner."""
    late, suits = len(hand) < 8, by_suit(hand)
    if strain not in suits:
        return 55 + _without_ruffs(hand, strain) + _TWO_LATE_CARDS * late
    points = sum([_attacking(held, suit == strain, late) for suit, held in suits.items()])
    return 33 + points + _TWO_LATE_CARDS * late


@cache
def _attacking(held: Ranks, trumps: bool, late: bool) -> float:
    if trumps:
        return sum(_TRUMPS.get(rank, 0) for rank in held) + 9 * len(held) - 2.5 * max(0, len(held) - 4)
    shortness = 0 if late else 4.5 * max(0, 2 - len(held))
    return 11.5 * ("A" in held) + 4.5 * ("10" in held and len(held) > 1) + shortness


@_remembered
def defence(hand: Hand, strain: Strain) -> float:
    """The points that this hand should cost the other side's contract. An average defender has about 15.

    That is less than its cards take, because the takers bid knowing that they lack them.
    """
    # Six cards defend better than they look: two more will come, and the takers bid without seeing their own last two.
    late, suits = 6 * (len(hand) < 8), by_suit(hand)
    if strain not in suits:
        return 0.7 * _without_ruffs(hand, strain) + late
    return sum([_defending(held, suit == strain) for suit, held in suits.items()]) + late


@cache
def _defending(held: Ranks, trumps: bool) -> float:
    if not trumps:
        return 5.5 * ("A" in held) + 3 * ("10" in held and len(held) > 1)
    honours = sum(worth for rank, (worth, guards) in _GUARDED.items() if rank in held and len(held) > guards)
    return honours + 5 * len(held) + 10 * max(0, len(held) - 3)


def counts_belote(rules: Rules) -> bool:
    """Whether a belote helps to make a contract."""
    return rules.belote != "none" and rules.belote_counts


def denies_belote(hand: Hand, strain: Strain, rules: Rules) -> bool:
    """Whether the takers can count no belote in this trump suit."""
    trumps = ranks(hand, strain)
    return "K" in trumps or "Q" in trumps or not counts_belote(rules)


def belotes(hand: Hand, strain: Strain, rules: Rules) -> int:
    """What this hand's belotes would count if its side were the takers."""
    suits = rules.ranking(strain).high_suits if counts_belote(rules) else ()
    held = by_suit(hand)
    return BELOTE * sum(["K" in held[suit] and "Q" in held[suit] for suit in suits])


def announcements(hand: Hand, strain: Strain, rules: Rules) -> int:
    """What this hand's announcements can be expected to count."""
    return _announced(hand, tuple(carre_points(rules, strain).items())) if rules.announcements else 0


@_remembered
def _announced(hand: Hand, carres: tuple[tuple[str, int], ...]) -> int:
    return sum(_ANNOUNCED[held.points] for held in combinations(Seat.S, hand, dict(carres)))


@_remembered
def bare_suits(hand: Hand) -> int:
    """How many of the suits held have neither their ace nor their jack. Each is a loser, unless partner covers it."""
    return sum([bool(held) and "A" not in held and "J" not in held for held in by_suit(hand).values()])


def sweeps(hand: Hand, partners: Hand, strain: Strain, rules: Rules, leads: bool) -> bool:
    """Whether each card should win, or fall under one of partner's cards, unless a suit is very badly split."""
    if len(hand) < 8:
        return False
    # One risk is allowed, and having to reach partner's cards in the right order counts as that risk.
    ranking, risked = rules.ranking(strain), bool(partners)
    mine, shown = by_suit(hand), by_suit(partners)
    for suit in SUITS:
        ours = mine[suit] + shown[suit]
        masters, missing = _masters(ours, suit, strain, rules.all_trumps_values), 8 - len(ours)
        if masters < (missing if suit is ranking.trumps else min(len(mine[suit]), missing)):
            # The suit still runs unless one defender has all the rest of it, which uses up the one risk.
            if risked or masters < max(2, missing - 1):
                return False
            risked = True
        if not (ranking.trumps or leads or masters):
            return False  # The defenders may lead this suit and win the first trick.
    return True


@_remembered
def _masters(held: Ranks, suit: Suit, strain: Strain, all_trumps_values: str) -> int:
    """How many of these cards run down unbroken from the top of their suit."""
    strength = ranking_for(strain, all_trumps_values).strength
    best_first = sorted((strength[Card(rank + suit)] for rank in held), reverse=True)
    return sum(each == 7 - place for place, each in enumerate(best_first))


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
