"""The bidding custom: what a hand has to say, and what a bid has said."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from coinche.bots.reasons import Decision, because
from coinche.bots.valuation import counts_belote, ranks
from coinche.game.actions import CAPOT, MIN_BID, Action, Bid, Call, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.cards import SUITS, TRICK_POINTS, Card, Strain
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE
from coinche.game.seats import Seat, Team
from coinche.game.view import View

SUIT_STRAINS = tuple(Strain(suit) for suit in SUITS)
TRICK_WORTH = 20
"""What a player reckons for each trick that they expect."""
TOP_MESSAGE = 100
"""The highest opening that names all its honours. Above it, a jump in a new suit shows the jack, and counts points."""
JUMP = 110
SHOWN: dict[int, tuple[tuple[str, ...], ...]] = {
    80: (("J",), ("9",)),
    90: (("J", "9"),),
    100: (("J", "9", "A"),),
    JUMP: (("J",),),
}
"""For each way that a new suit reads, the sets of trumps of which its bidder has one."""
MOST_ANNOUNCED = 300
"""The most that a bid is believed to hold in announcements: a carré of jacks and another."""
_LOWEST_FIRST = tuple(Strain)
_OPENING_REASONS = {80: "open_jack_or_nine", 90: "open_jack_and_nine", 100: "open_jack_nine_ace"}


class Message(NamedTuple):
    """A bid as its maker's partner reads it."""

    seat: Seat
    bid: Bid
    kind: str
    """`opening`: the side's first bid in the strain. `raise`: partner's first. `rebid`: any later one."""
    added: int
    """How much higher this bid is than the side's last one in the strain."""
    reads_as: int
    """For a new suit, the opening that says the same: 80, 90 or 100. It is `JUMP` for a jump, and 0 for other bids."""

    def asks_raise_of(self, seat: Seat) -> bool:
        """Whether it is partner's new suit. From 110 up that already counts on this seat, and so asks nothing."""
        return self.seat is seat.partner and bool(self.reads_as) and self.bid.height <= TOP_MESSAGE


def strains(rules: Rules) -> tuple[Strain, ...]:
    """The strains that may be bid, lowest first."""
    return (*SUIT_STRAINS[::-1], *[Strain.NO_TRUMPS] * rules.no_trumps, *[Strain.ALL_TRUMPS] * rules.all_trumps)


def ceiling(rules: Rules, strain: Strain) -> int:
    """The highest number worth raising to. The rules may allow far more than a side can count without a capot."""
    belotes = BELOTE * len(rules.ranking(strain).high_suits) * counts_belote(rules)
    return min(rules.max_bid, TRICK_POINTS // 10 * 10 + belotes + MOST_ANNOUNCED * rules.announcements)


def cheapest(legal: Iterable[Action], strain: Strain, height: int) -> Bid | None:
    """The lowest number that may be bid in this strain, from `height` up."""
    bids = (bid for bid in legal if isinstance(bid, Bid) and bid.strain is strain)
    return next((bid for bid in bids if height <= bid.height < CAPOT), None)


def read(calls: tuple[Move, ...], rules: Rules) -> Sequence[Message]:
    return _read(calls, rules.ranked_suits)


@lru_cache(maxsize=1024)
def _read(calls: tuple[Move, ...], ranked_suits: bool) -> Sequence[Message]:
    messages: list[Message] = []
    heights: dict[tuple[Team, Strain], int] = {}
    named: set[tuple[Seat, Strain]] = set()
    for seat, bid in calls:
        if isinstance(bid, Bid):
            last = heights.get((seat.team, bid.strain))
            kind = "opening" if last is None else "rebid" if (seat, bid.strain) in named else "raise"
            reads_as = 0
            if kind == "opening" and bid.strain in SUIT_STRAINS and MIN_BID <= bid.height < CAPOT:
                steps = bid.height - _first_step(seat, bid.strain, messages, ranked_suits)
                reads_as = JUMP if bid.height >= JUMP and steps > 10 else MIN_BID + steps
            messages.append(Message(seat, bid, kind, bid.height - (last or bid.height), reads_as))
            heights[seat.team, bid.strain] = bid.height
            named.add((seat, bid.strain))
    return messages


def _first_step(seat: Seat, strain: Strain, messages: Sequence[Message], ranked_suits: bool) -> int:
    """The bid in a new suit that shows the jack or the nine: 80, or over the opponents' bid the smallest step."""
    if not messages or messages[-1].seat.team is seat.team:
        return MIN_BID
    last = messages[-1].bid
    return last.height + 10 * (not ranked_suits or _LOWEST_FIRST.index(strain) <= _LOWEST_FIRST.index(last.strain))


def opening(
    hand: Collection[Card], strain: Strain, seat: Seat, messages: Sequence[Message], rules: Rules
) -> Decision | None:
    """The one bid in a new suit that describes these trumps, whether or not it is legal or the hand is worth it."""
    trumps = ranks(tuple(hand), strain)
    jack, nine, ace = "J" in trumps, "9" in trumps, "A" in trumps
    first = _first_step(seat, strain, messages, rules.ranked_suits)
    if not (jack or nine) or first > rules.max_bid:
        return None
    steps = 0 if not (jack and nine) else 20 if ace and first == MIN_BID else 10
    height = min(first + steps, rules.max_bid)
    return because(Bid.of(height, strain), _OPENING_REASONS[MIN_BID + height - first], suit=strain)


@cache
def support_values(strain: Strain) -> dict[Card, int]:
    """What each card adds to partner's bid. At all trumps the jacks do the work of aces."""
    if strain is Strain.ALL_TRUMPS:
        return {Card("J" + suit): 10 for suit in SUITS}
    aces = {Card("A" + suit): 10 for suit in SUITS if suit.value != strain.value}
    return aces if strain is Strain.NO_TRUMPS else {Card("J" + strain): 20, Card("9" + strain): 10, **aces}


def support(hand: Collection[Card], partners: Bid, counted: Collection[Card], rules: Rules) -> Decision | None:
    """The raise of partner's bid, for the cards not `counted` in an earlier raise."""
    strain, values = partners.strain, support_values(partners.strain)
    cards = [card for card in values if card in hand and card not in counted]
    height = min(partners.height + sum(values[card] for card in cards), ceiling(rules, strain))
    if height <= partners.height:
        return None
    bid, points = Bid.of(height, strain), height - partners.height
    if points < sum(values[card] for card in cards):
        return because(bid, "raise_to_limit")
    if strain is Strain.ALL_TRUMPS:
        return because(bid, "raise_jacks", points=points)
    trumps = [card for card in cards if card.rank != "A"]
    if not trumps:
        return because(bid, "raise_aces", points=points)
    if len(trumps) == 2:
        return because(bid, "raise_jack_and_nine", points=points)
    return because(bid, "raise_trump" if cards == trumps else "raise_trump_and_aces", points=points, card=trumps[0])


def owed(view: View) -> Decision | None:
    """The raise that custom owes partner's new suit, if that bid stands. A player with no trump need not raise."""
    messages = read(view.calls, view.rules)
    if not messages or view.agreements.of(view.seat).raises == "free" or not view.contract or view.contract.coinched:
        return None
    said = messages[-1]
    if not said.asks_raise_of(view.seat):
        return None
    raised = support(view.hand, said.bid, counted(view.hand, messages, view.seat), view.rules)
    return raised if raised and not lacks_trumps(view.hand, said.bid.strain) and raised.action in view.legal else None


def left_unraised(said: Message, calls: Sequence[Move]) -> bool:
    """Whether the bidder's partner passed this bid while it stood."""
    after = calls.index(Move(said.seat, said.bid)) + 1
    return [call.action for call in calls[after : after + 2]] == [Call.PASS, Call.PASS]


def lacks_trumps(hand: Collection[Card], strain: Strain) -> bool:
    """Whether the strain is a suit of which the hand has no card."""
    return strain in SUIT_STRAINS and not ranks(tuple(hand), strain)


def passing(
    contract: Contract | None, seat: Seat, hand: Collection[Card] = (), messages: Sequence[Message] = ()
) -> Decision:
    """A pass. Given the hand and the bids, its reason owns up to any card that could still have raised our bid."""
    if contract is None:
        return because(Call.PASS, "pass_weak")
    ours = contract.takers is seat.team
    if contract.coinched:
        code = "pass_coinched" if ours and not contract.surcoinched else "pass_coinche_stands"
    else:
        code = _leaving_ours(contract.bid, seat, hand, messages) if ours else "pass_too_high"
    return because(Call.PASS, code, bid=contract.bid)


def _leaving_ours(bid: Bid, seat: Seat, hand: Collection[Card], messages: Sequence[Message]) -> str:
    """The code of the reason for letting our side's bid stand."""
    opened = any(said.seat is seat and said.bid.strain is bid.strain and said.reads_as for said in messages)
    told = counted(hand, messages, seat)
    # An opening has shown its trump honours, but not the aces beside them.
    untold = [card for card in support_values(bid.strain) if card in hand and card not in told]
    if bid.height >= CAPOT or not any(card.rank == "A" or not opened for card in untold):
        return "pass_nothing_to_add"
    last = messages[-1]
    if last.seat is seat.partner and not opened:
        if last.kind == "rebid" or (last.reads_as and not last.asks_raise_of(seat)):
            return "pass_counted_on"
        if lacks_trumps(hand, bid.strain):
            return "pass_no_trump"
    return "pass_high_enough"


def counted(hand: Collection[Card], messages: Iterable[Message], seat: Seat) -> list[Card]:
    """The cards that this seat's raises have already told partner about."""
    raised = (said.bid.strain for said in messages if said.seat is seat and said.kind == "raise")
    return [card for strain in raised for card in support_values(strain) if card in hand]


def holdings(said: Message, hand: Collection[Card], agreements: Agreements = USUAL) -> list[tuple[Card, ...]]:
    """Each set of cards that would explain another seat's bid: none if the bid broke the custom or named no card."""
    if said.kind == "raise" and said.bid.height < CAPOT and agreements.of(said.seat).raises == "custom":
        shown = _raising(said.bid.strain, said.added)
    else:
        shown = _opening_with(said.bid.strain, said.reads_as)
    held = set(hand)
    return [cards for cards in shown if held.isdisjoint(cards)]


@cache
def _raising(strain: Strain, added: int) -> Sequence[tuple[Card, ...]]:
    values = support_values(strain)
    sets = (cards for size in range(1, len(values) + 1) for cards in combinations(values, size))
    return [cards for cards in sets if sum(values[card] for card in cards) == added]


@cache
def _opening_with(strain: Strain, reads_as: int) -> Sequence[tuple[Card, ...]]:
    return [tuple(Card(rank + strain) for rank in honours) for honours in SHOWN.get(reads_as, ())]
