"""The club player's card on a trick under way. The weights are in trick points, fitted as those of the lead are."""

from __future__ import annotations

from coinche.bots.club.position import LIKELY, SURE, Position
from coinche.bots.conventions import signals
from coinche.bots.knowledge import other_half
from coinche.bots.reasons import Decision, because
from coinche.game.cards import Card

_SAFE = 0.85
"""The chance at which a trick is left to partner."""
# These are the points that it will give up to make a true call, and to avoid a false one.
_TRUE_CALL = 6
_FALSE_SIGNAL = 2.5


def follow(position: Position) -> Decision:
    trick, cards = position.trick, position.cards
    losers, partners = _losers(position), trick.winner is position.partner
    if partners and position.chance((losers or cards)[0]) > _SAFE:
        cards = _spare(position, losers)
    values = {card: position.value(card) + _later(position, card, card not in losers) for card in cards}
    card = max(cards, key=values.__getitem__)
    if partners and (signal := _signal(position, values, card)):
        return signal
    return explain_follow(position, card)


def explain_follow(position: Position, card: Card) -> Decision:
    """Any card on a trick under way, with what a club player would say for it if it is no signal."""
    trick, ranking, chance = position.trick, position.ranking, position.chance(card)
    led, losers, partners = trick.cards[0].suit, _losers(position), trick.winner is position.partner
    if card not in losers:
        if card.suit is not led and not partners:
            return because(card, "ruff", suit=led)
        if partners and not losers:
            return because(card, "forced_over_partner")
        if partners and chance > SURE and position.chance(losers[0]) > SURE:
            return because(card, "give_points")
        if chance > SURE:
            return because(card, "win_trick")
        return because(card, "try_trick", seat=position.view.seat.next)
    if chance > LIKELY and ranking.points[card] > min(ranking.points[other] for other in position.cards):
        return because(card, "give_points")
    return because(card, "leave_to_partner" if partners else "play_low")


def _losers(position: Position) -> list[Card]:
    best = position.trick.best
    assert best is not None
    return [card for card in position.cards if not position.ranking.beats(card, best)]


def _later(position: Position, card: Card, wins: bool) -> float:
    """What the value of the trick and of the cards kept leaves out, in a suit contract. `wins` is for now."""
    if not position.trumps or position.for_capot:
        return 0
    suit, higher, spent = card.suit, position.above(card), position.spent(card)
    points, against = position.ranking.points[card], position.trumps_against()
    masters = [each for each in position.view.hand if each.suit is not position.trumps and not position.above(each)]
    # Winning is worth more with masters to cash next.
    value = 0.25 * spent - 2 * (not higher) + 2 * wins * (len(masters) - (card in masters))
    if suit is position.trumps:
        # A defender keeps the best trump to stop the takers drawing.
        return value - 0.3 * points - 14 * min(1, against) * (not higher and not position.taking)
    # Points go now if they would be trumped later, by either side. Early in the deal they still have time to win.
    value += (0.27 * against - 0.18 * position.tricks_after) * points
    value += 0.6 * position.ruffs(position.partner, suit) * spent
    # The second-best card should not run into the master, and an ace waits for the ten.
    value -= 7 * (wins and len(higher) == 1)
    if card.rank == "A" and "10" + suit in position.hidden[suit]:
        value -= 5 * position.chance(card)
    value += 3 * (not higher and sum(each.suit is suit for each in masters) > 1)
    if suit is not position.trick.cards[0].suit:
        # A discard comes from length, or makes a void.
        length = len(position.mine[suit])
        value += length + 3 * (length == 1)
    return value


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
    if card in said and said[card].kind not in signals.DISCARDS and not said[card].is_true(view.hand):
        card = other_half(card)  # The king and queen of a belote are equals, so the true one costs nothing.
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
