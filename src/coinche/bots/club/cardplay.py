"""The club player's choice of card: the habits a partner counts on come first, then the value of the trick."""

from __future__ import annotations

from coinche.bots.club.position import Position
from coinche.bots.conventions import custom, signals
from coinche.bots.reasons import Decision, because
from coinche.game.actions import GENERALE
from coinche.game.cards import Card

# These are chances, from 0 to 1.
_SURE = 0.999
_SAFE = 0.85
_LIKELY = 0.5
_CASH = 0.45
# These are numbers of trumps that the opponents can be expected to hold.
_WORTH_DRAWING = 0.3
_WORTH_PULLING = 0.9
_WORTH_LAST_TRUMP = 0.95
# These are trick points, tuned against open-hand play.
_UNDER_MASTER = 20
_PARTNERS_RUFF = 20
_SINGLETON = 6
_TRUE_CALL = 12
_FALSE_SIGNAL = 3


def choose_card(position: Position) -> Decision:
    if len(position.cards) == 1:
        return because(position.cards[0], "only_card")
    contract = position.contract
    if contract.bid.height == GENERALE and contract.taker is position.partner and position.for_capot:
        return because(_out_of_the_way(position), "help_generale")
    return _follow(position) if position.trick.cards else _lead_trump(position) or _lead(position)


def _out_of_the_way(position: Position) -> Card:
    """The card that least hinders partner's générale.

    A lead is the card that partner can most easily beat. Otherwise it is the best card that loses this trick, since
    that one is the likeliest to win a later trick.
    """
    trick, ranking = position.trick, position.ranking
    cards = sorted(position.cards, key=lambda card: card.suit is position.trumps)
    if trick.best is None:
        return max(position.cards, key=lambda card: 1 - position.lacks(position.partner, position.above(card)))
    losers = [card for card in cards if not ranking.beats(card, trick.best)]
    return losers[-1] if losers else cards[0]


def _lead_trump(position: Position) -> Decision | None:
    """The takers draw trumps for as long as the defenders may have any."""
    suit = position.trumps
    if not (suit and position.taking and position.mine[suit]):
        return None
    mine, against = position.mine[suit], position.trumps_against()
    if against < (1 - _SURE if position.for_capot else _WORTH_DRAWING):
        return None
    if len(mine) == 1 and position.view.tricks and against < _WORTH_LAST_TRUMP and _keeps_trumps(position):
        return None
    higher = position.above(mine[0])
    if not higher:
        return because(mine[0], "draw_trumps")
    messages = custom.read(position.view.calls, position.view.rules)
    partner_bid = any(said.seat is position.partner and said.bid.strain.value == suit for said in messages)
    if partner_bid and position.lacks(position.partner, higher[:1]) < _LIKELY:
        return because(mine[-1], "trump_to_taker" if position.view.turned else "trump_to_partner", suit=suit)
    # If the only trump out is the highest, it wins a trick anyway, and driving it out could cost two of ours.
    if len(mine) >= len(higher) + 2 and len(position.hidden[suit]) > 1 and against > 1:
        return because(_cheapest_to_force(position, mine), "force_trump", card=higher[0])
    return None


def _keeps_trumps(position: Position) -> bool:
    """At Belote it pays to be sparing with trumps, since the takers chose them on five cards and often have few."""
    return position.view.turned is not None


def _cheapest_to_force(position: Position, mine: list[Card]) -> Card:
    """A trump that costs little when it is taken, and is high enough to draw a high one."""
    cheap = [card for card in mine[1:] if position.ranking.points[card] < 10]
    return cheap[0] if cheap else mine[-1]


def _lead(position: Position) -> Decision:
    plain = [card for card in position.cards if card.suit is not position.trumps]
    masters = [card for card in position.cards if not position.above(card)]
    top_trumps = [card for card in masters if card.suit is position.trumps]
    kept = _stoppers(position, masters)
    plain = [card for card in plain if card not in kept]
    if cashable := [card for card in plain if card in masters and position.chance(card) > _CASH]:
        card = max(cashable, key=lambda card: (round(position.chance(card), 1), position.ranking.points[card]))
    elif top_trumps and position.trumps_against() > _WORTH_PULLING and not _keeps_trumps(position):
        card = top_trumps[-1]
    else:
        request = signals.asked(position.view)
        plain = [card for card in plain if request and card.suit is request.asks] or plain
        card = max(plain or position.cards, key=lambda card: _lead_value(position, card))
    if card in masters:
        return because(card, "cash_master", card=card)
    if answer := signals.explained(position.view, card):
        return answer
    if card in plain and position.ruffs(position.partner, card.suit) > _LIKELY:
        return because(card, "lead_for_ruff", suit=card.suit)
    if position.lacks(position.partner, position.above(card)[:1]) < _LIKELY:
        return because(card, "lead_to_partner", suit=card.suit)
    return because(card, "lead_least_risk", suit=card.suit)


def _stoppers(position: Position, masters: list[Card]) -> list[Card]:
    """The lone masters to keep. With no trump suit, takers who have a suit to set up need them to win back the lead."""
    if position.trumps or not position.taking or position.for_capot or len(position.cards) - len(masters) < 4:
        return []
    if not any(len(position.above(card)) == 1 < len(position.mine[card.suit]) for card in position.cards):
        return []
    suits = [card.suit for card in masters]
    return [card for card in masters if suits.count(card.suit) == 1 and position.hidden[card.suit]]


def _lead_value(position: Position, card: Card) -> float:
    """The trick's value, and what the lead does for later ones."""
    suit = position.mine[card.suit]
    value = position.value(card) + len(suit)
    if position.above(card):
        value -= _UNDER_MASTER * (not position.above(suit[0])) + position.ranking.points[card]
    if position.trumps and card.suit is not position.trumps:
        value += _PARTNERS_RUFF * position.ruffs(position.partner, card.suit)
        value += _SINGLETON * (len(suit) == 1 and bool(position.mine[position.trumps]) and not _keeps_trumps(position))
    return value


def _follow(position: Position) -> Decision:
    trick, ranking, cards = position.trick, position.ranking, position.cards
    assert trick.best is not None
    led = trick.cards[0].suit
    losers = [card for card in cards if not ranking.beats(card, trick.best)]
    partners = trick.winner is position.partner
    if partners and position.chance((losers or cards)[0]) > _SAFE:
        cards = _spare(position, losers)
    values = {card: position.value(card) for card in cards}
    card = max(cards, key=values.__getitem__)
    if partners and (signal := _signal(position, values, card)):
        return signal
    chance = position.chance(card)
    if card not in losers:
        if card.suit is not led and not partners:
            return because(card, "ruff", suit=led)
        if partners and not losers:
            return because(card, "forced_over_partner")
        if partners and chance > _SURE and position.chance(losers[0]) > _SURE:
            return because(card, "give_points")
        if chance > _SURE:
            return because(card, "win_trick")
        return because(card, "try_trick", seat=position.view.seat.next)
    if chance > _LIKELY and ranking.points[card] > min(ranking.points[other] for other in position.cards):
        return because(card, "give_points")
    return because(card, "leave_to_partner" if partners else "play_low")


def _signal(position: Position, values: dict[Card, float], usual: Card) -> Decision | None:
    """The card for partner's trick, if it says something, or if the `usual` one would say something false."""
    view = position.view
    said = signals.open_to(view)

    def value(card: Card) -> float:
        signal = said.get(card)
        if signal and not signal.is_true(view.hand):
            return values[card] - _FALSE_SIGNAL
        return values[card] + _TRUE_CALL * bool(signal and signal.is_call)

    card = max(values, key=value)
    if card in said and (decision := signals.explained(view, card)):
        return decision
    return because(card, "avoid_false_call", card=usual) if card is not usual else None


def _spare(position: Position, losers: list[Card]) -> list[Card]:
    """What may go on partner's trick: no trump while there is another card, and never the best of a trump suit."""
    cards = position.cards
    high = position.ranking.high_suits
    cards = [card for card in cards if card.suit is not position.trumps] or cards
    cards = [card for card in cards if not (card.suit in high and card.rank == "J")] or cards
    cards = [card for card in cards if card.suit not in high or position.above(card)] or cards
    return [card for card in cards if card in losers or card.suit not in high] or cards
