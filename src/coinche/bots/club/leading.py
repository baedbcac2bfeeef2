"""The club player's lead. The weights are in trick points, fitted to deals played out after each possible lead."""

from __future__ import annotations

from coinche.bots.club.position import LIKELY, SURE, Position
from coinche.bots.conventions import custom, signals
from coinche.bots.reasons import Decision, because
from coinche.game.cards import Card

_CASH = 0.45
"""The chance of winning at which a master is cashed, where tricks count for more than their timing."""
# These are numbers of trumps that the opponents can be expected to hold.
_WORTH_DRAWING = 0.3
_WORTH_LAST_TRUMP = 0.95
_UNDER_MASTER = 20


def lead(position: Position) -> Decision:
    if habit := _lead_trump(position):
        return habit
    cards = _answering(position)
    if position.trumps and not position.for_capot:
        card = max(cards, key=lambda card: _lead_value(position, card))
    else:
        card = _for_tricks(position, cards)
    return _plainly(position, card)


def explain_lead(position: Position, card: Card) -> Decision:
    """Any lead, with what a club player would say for it."""
    suit, higher = card.suit, position.above(card)
    if suit is position.trumps and position.taking and position.trumps_against() >= _WORTH_DRAWING:
        if not higher:
            return because(card, "draw_trumps")
        if to_partner := _to_partner(position, card):
            return to_partner
        return because(card, "force_trump", card=higher[0])
    return _plainly(position, card)


def _plainly(position: Position, card: Card) -> Decision:
    if answer := signals.explained(position.view, card):
        return answer
    if not (higher := position.above(card)):
        return because(card, "cash_master", card=card)
    if card.suit is not position.trumps and position.ruffs(position.partner, card.suit) > LIKELY:
        return because(card, "lead_for_ruff", suit=card.suit)
    if position.lacks(position.partner, higher[:1]) < LIKELY:
        return because(card, "lead_to_partner", suit=card.suit)
    return because(card, "lead_least_risk", suit=card.suit)


def _lead_trump(position: Position) -> Decision | None:
    """The takers draw trumps for as long as the defenders may have any."""
    suit = position.trumps
    if not (suit and position.taking and position.mine[suit]):
        return None
    mine, against = position.mine[suit], position.trumps_against()
    if against < (1 - SURE if position.for_capot else _WORTH_DRAWING):
        return None
    if len(mine) == 1 and position.view.tricks and against < _WORTH_LAST_TRUMP and not position.for_capot:
        return None
    higher = position.above(mine[0])
    if not higher:
        return because(mine[0], "draw_trumps")
    if to_partner := _to_partner(position, mine[-1]):
        return to_partner
    # If the only trump out is the highest, it wins a trick anyway, and driving it out could cost two of ours.
    if len(mine) >= len(higher) + 2 and len(position.hidden[suit]) > 1 and against > 1:
        return because(_cheapest_to_force(position, mine), "force_trump", card=higher[0])
    return None


def _to_partner(position: Position, trump: Card) -> Decision | None:
    """This lead, if partner bid the trumps and should hold the best one that is out."""
    view, suit = position.view, trump.suit
    messages = custom.read(view.calls, view.rules)
    partner_bid = any(said.seat is position.partner and said.bid.strain.value == suit for said in messages)
    if partner_bid and position.lacks(position.partner, position.above(trump)[:1]) < LIKELY:
        return because(trump, "trump_to_taker" if view.turned else "trump_to_partner", suit=suit)
    return None


def _cheapest_to_force(position: Position, mine: list[Card]) -> Card:
    """A trump that costs little when it is taken, and is high enough to draw a high one."""
    cheap = [card for card in mine[1:] if position.ranking.points[card] < 10]
    return cheap[0] if cheap else mine[-1]


def _answering(position: Position) -> list[Card]:
    """The cards that may be led. If partner has asked for a suit, no plain loser of another suit is among them."""
    if (request := signals.asked(position.view)) is None:
        return position.cards
    return [card for card in position.cards if card.suit in (request.asks, position.trumps) or not position.above(card)]


def _lead_value(position: Position, card: Card) -> float:
    """What a lead gains in a suit contract. Winning this trick is no gain by itself: a safe master also wins later."""
    suit, higher, chance = card.suit, position.above(card), position.chance(card)
    points, against = position.ranking.points[card], min(1, position.trumps_against())
    value = 0.75 * (2 * chance - 1) * points - 5 * chance
    if higher:
        # Partner may hold the master, and a loser should be cheap in case an opponent does.
        value += (
            23 * position.chances[position.partner].get(higher[0], 0) * bool(position.above(position.mine[suit][0]))
        )
        value -= 0.5 * points
    if not position.taking:
        # A higher card makes the takers pay more to win the trick.
        value += 0.9 * against * position.ranking.strength[card]
    if suit is position.trumps:
        # A trump lead needs length. It is wasted if it draws partner's trumps, or none, and it helps the takers.
        value += 11.5 * len(position.mine[suit]) - 21 * position.trumps_with(position.partner) - 0.8 * points
        return value - 32 * (1 - against) - 35 * against * (not position.taking)
    # A master is cashed the sooner, the fewer cards of its suit are out.
    value += 17 * (not higher) - 4 * chance * len(position.hidden[suit]) + 1.5 * len(position.mine[suit])
    # It is better to make the next seat trump blind than the last, which sees the whole trick.
    second, last = (position.ruffs(seat, suit) for seat in position.opponents)
    return value + 3 * position.tricks_after * (second - last)


def _for_tricks(position: Position, cards: list[Card]) -> Card:
    """The lead with no trump suit, or when one trick decides a capot: a master, or else the safest card."""
    masters = [card for card in cards if not position.above(card)]
    kept = _stoppers(position, masters)
    plain = [card for card in cards if card.suit is not position.trumps and card not in kept]
    if cashable := [card for card in plain if card in masters and position.chance(card) > _CASH]:
        return max(cashable, key=lambda card: (round(position.chance(card), 1), position.ranking.points[card]))
    return max(plain or cards, key=lambda card: _safety(position, card))


def _stoppers(position: Position, masters: list[Card]) -> list[Card]:
    """The lone masters to keep. With no trump suit, takers who have a suit to set up need them to win back the lead."""
    if position.trumps or not position.taking or position.for_capot or len(position.cards) - len(masters) < 4:
        return []
    if not any(len(position.above(card)) == 1 < len(position.mine[card.suit]) for card in position.cards):
        return []
    suits = [card.suit for card in masters]
    return [card for card in masters if suits.count(card.suit) == 1 and position.hidden[card.suit]]


def _safety(position: Position, card: Card) -> float:
    suit = position.mine[card.suit]
    value = position.value(card) + len(suit)
    if position.above(card):
        value -= _UNDER_MASTER * (not position.above(suit[0])) + position.ranking.points[card]
    return value
