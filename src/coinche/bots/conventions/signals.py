"""The calls in the play (les appels): what a card says to partner. The opponents hear it too."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from coinche.bots.knowledge import other_half
from coinche.bots.reasons import Decision, because
from coinche.game.cards import PACK, Card, Ranking, Suit
from coinche.game.seats import Seat
from coinche.game.tricks import Trick
from coinche.game.view import PublicView, View

LOW_RANKS = ("7", "8", "9")
SAME_COLOUR = {Suit.SPADES: Suit.CLUBS, Suit.CLUBS: Suit.SPADES, Suit.HEARTS: Suit.DIAMONDS, Suit.DIAMONDS: Suit.HEARTS}
Kind = Literal["direct", "indirect", "ace", "ten", "nothing", "lead", "third_trump", "no_third_trump"]
DISCARDS: tuple[Kind, ...] = ("direct", "indirect", "ace", "ten", "nothing")
"""What a player's first discard on partner's trick can be."""
_REASONS: dict[Kind, str] = {
    "direct": "call_direct",
    "indirect": "call_indirect",
    "ace": "call_ace",
    "third_trump": "show_third_trump",
    "no_third_trump": "deny_third_trump",
}


class Signal(NamedTuple):
    seat: Seat
    card: Card
    trick: int
    """The number of tricks before it."""
    kind: Kind
    asks: Suit | None = None
    """The suit that partner should lead."""
    holds: Card | None = None
    lacks: Card | None = None

    @property
    def is_call(self) -> bool:
        """Whether it is a discard that asks for a suit."""
        return self.kind in DISCARDS and self.asks is not None

    def is_true(self, hand: Collection[Card]) -> bool:
        """Whether it tells the truth of the hand that it is played from."""
        if self.kind in ("third_trump", "no_third_trump"):
            return (sum(card.suit is self.card.suit for card in hand) > 2) == (self.kind == "third_trump")
        return (self.holds is None or self.holds in hand) and self.lacks not in hand


def heard(view: PublicView) -> list[Signal]:
    """Every signal so far, each read by the partner card of the side that gave it."""
    said = {belote.card for belote in view.belotes}
    signals: list[Signal] = []
    for number, trick in enumerate(_tricks(view)):
        before = Trick(trick.leader)
        for card in trick.cards:
            if signal := _signal(view, signals, number, before, card, card in said):
                signals.append(signal)
            before = before.add(card, _ranking(view))
    return signals


def open_to(view: View) -> dict[Card, Signal]:
    """What each legal card of the seat on turn would say. A card that is no signal is left out."""
    assert view.contract is not None and view.trick is not None
    taking = view.contract.takers is view.seat.team
    entitled = view.rules.belote == "both" or (view.rules.belote == "takers" and taking)
    earlier, signals = heard(view), {}
    for card in view.legal:
        if isinstance(card, Card):
            belote = entitled and card.rank in "KQ" and other_half(card) in view.hand
            if signal := _signal(view, earlier, len(view.tricks), view.trick, card, belote):
                signals[card] = signal
    return signals


def in_place_of(view: PublicView, signal: Signal) -> list[Signal]:
    """What each card would have said where this signal was given, for whoever does not know the hand."""
    trick = [*_tricks(view)][signal.trick]
    before = Trick(trick.leader)
    for card in trick.cards[: trick.cards.index(signal.card)]:
        before = before.add(card, _ranking(view))
    cards = PACK if signal.kind in DISCARDS else (signal.card, other_half(signal.card))
    others = (_signal(view, (), signal.trick, before, card, belote=signal.kind not in DISCARDS) for card in cards)
    return [other for other in others if other]


def true_calls(view: View) -> list[Card]:
    """The legal discards that would call for a suit, and be true."""
    return [card for card, signal in open_to(view).items() if signal.is_call and signal.is_true(view.hand)]


def misleading(view: View) -> list[Card]:
    """The legal cards that would tell partner something false."""
    return [card for card, signal in open_to(view).items() if not signal.is_true(view.hand)]


def asked(view: View) -> Signal | None:
    """Partner's latest request that this seat can still answer: it holds the suit, and the request is not spent.

    A call for a card that this seat holds itself was no call.
    """
    for signal in reversed(heard(view)):
        wanted = signal.seat is view.seat.partner and any(card.suit is signal.asks for card in view.hand)
        if wanted and signal.holds not in view.hand and not _is_spent(view, signal):
            return signal
    return None


def explained(view: View, card: Card) -> Decision | None:
    """This card with its reason, if it is a true call, a true belote signal, or the lead that partner asked for."""
    assert view.trick is not None
    if not view.trick.cards:
        request = asked(view)
        if request is None or request.asks is not card.suit:
            return None
        return because(card, "answer_call" if request.is_call else "return_lead", suit=card.suit)
    signal = open_to(view).get(card)
    if signal is None or not signal.is_true(view.hand):
        return None
    if signal.asks:
        return because(card, _REASONS[signal.kind], suit=signal.asks)
    return because(card, _REASONS[signal.kind]) if signal.kind not in DISCARDS else None


def _is_spent(view: PublicView, signal: Signal) -> bool:
    """A request ends once its suit has been led again, or the card that it showed has been played."""
    since = view.tricks[signal.trick :]
    shown_gone = any(signal.holds in trick.cards for trick in since)
    return shown_gone or any(trick.cards[0].suit is signal.asks for trick in since[1:])


def _signal(
    view: PublicView, earlier: Sequence[Signal], number: int, trick: Trick, card: Card, belote: bool
) -> Signal | None:
    """What `card` says when it is added to `trick`, which follows `number` others."""
    assert view.contract is not None
    seat, trumps = trick.turn, _ranking(view).trumps
    if trumps is None or view.agreements.of(seat).signals == "none":
        return None
    if not trick.cards:
        asks = not number and seat.team is not view.contract.takers and card.suit is not trumps
        return Signal(seat, card, number, "lead", card.suit) if asks else None
    if trick.winner is not seat.partner:
        return None
    led = trick.cards[0].suit
    if card.suit is trumps:
        first = belote and not any(other_half(card) in done.cards for done in view.tricks[:number])
        under = led is trumps and trick.leader is seat.partner and not _ranking(view).beats(card, trick.cards[0])
        if first and under:
            return Signal(seat, card, number, "third_trump" if card.rank == "Q" else "no_third_trump")
        return None
    if card.suit is led or any(signal.seat is seat and signal.kind in DISCARDS for signal in earlier):
        return None
    return _discard(view, number, trick, card)


def _discard(view: PublicView, number: int, trick: Trick, card: Card) -> Signal:
    seat, suit, ranking = trick.turn, card.suit, _ranking(view)
    gone = {card, *(played for each in (*view.tricks[:number], trick) for played in each.cards)}

    def master(of: Suit) -> Card | None:
        left = (each for each in PACK if each.suit is of and each not in gone)
        return max(left, key=ranking.strength.__getitem__, default=None)

    if card.rank == "A" and (ten := Card("10" + suit)) not in gone:
        return Signal(seat, card, number, "ace", suit, holds=ten)
    if card.rank == "10" and (ace := Card("A" + suit)) not in gone:
        return Signal(seat, card, number, "ten", lacks=ace)
    if card.rank in LOW_RANKS and view.agreements.of(seat).signals == "indirect":
        other = SAME_COLOUR[suit]
        # Nobody calls for trumps, or for the suit that they have just failed to follow. The card then only refuses.
        if other not in (ranking.trumps, trick.cards[0].suit) and master(other):
            return Signal(seat, card, number, "indirect", other, holds=master(other))
        return Signal(seat, card, number, "indirect", lacks=master(suit))
    if card.rank in LOW_RANKS and master(suit):
        return Signal(seat, card, number, "direct", suit, holds=master(suit))
    return Signal(seat, card, number, "nothing")


def _tricks(view: PublicView) -> Iterator[Trick]:
    yield from view.tricks
    if view.trick:
        yield view.trick


def _ranking(view: PublicView) -> Ranking:
    assert view.contract is not None
    return view.rules.ranking(view.contract.bid.strain)
