"""What a hand can expect of a contract, given the auction. The weights are fitted to played deals."""

from __future__ import annotations

from coinche.bots import valuation
from coinche.bots.club.heard import Heard
from coinche.bots.conventions import custom
from coinche.bots.valuation import Hand
from coinche.game.actions import MIN_BID, Bid
from coinche.game.agreements import Agreements
from coinche.game.cards import TRICK_POINTS, Strain

_EVEN_DEFENCE = 44
"""The defence that gives an even chance against an opening of 80."""
_THEIR_JACK = 7
"""Takers without their jack bid on hope, so it costs them more than its trick."""
_BEST_CARDS = 130
"""A higher bid comes with better cards, up to this. Past it, the cards can hardly be better."""
_SUPPORT = 1.4
"""The trick points that each point of a raise brings."""
_FREE_SUPPORT = 1.0
"""The same of a free raise, which promises no card."""
_PUSHED = 0.3
"""The share of an overcall's extra height that comes from the opponents' bid, and not from better cards."""


class Count:
    def __init__(self, hand: Hand, heard: Heard, agreements: Agreements) -> None:
        self.hand, self.heard, self.rules, self.agreements = hand, heard, heard.rules, agreements

    @property
    def raises_freely(self) -> bool:
        return self.agreements.of(self.heard.seat).raises == "free"

    def announced(self, strain: Strain) -> int:
        return valuation.announcements(self.hand, strain, self.rules)

    def expected(self, strain: Strain) -> float:
        """Our side's count in this strain, given what partner has said."""
        hand, heard = self.hand, self.heard
        extras = valuation.belotes(hand, strain, self.rules) + self.announced(strain)
        if strain in heard.unnamed:
            return valuation.attack(hand, strain) + extras
        values = custom.support_values(strain)
        support = sum([points for card, points in values.items() if card in hand])
        said = next((said for said in heard.partners if said.bid.strain is strain), None)
        if said and said.kind == "opening":
            # Saying a number does not put it in the pack. Past the best cards, only announcements can explain a bid.
            shown = min(said.bid.height, _BEST_CARDS)
            announced = min(said.bid.height - shown, custom.MOST_ANNOUNCED * self.rules.announcements)
            tricks = shown - _pushed(said) + _SUPPORT * support + 4 * len(valuation.ranks(hand, strain))
            return min(tricks, TRICK_POINTS) + announced + extras
        points, missing = valuation.attack(hand, strain) + extras, sum(values.values()) - support
        if said:
            return points + (_FREE_SUPPORT if self.raises_freely else _SUPPORT) * (
                min(said.added, missing) - missing / 3
            )
        # Partner has not raised our opening. That says less if the opponents had already bid past a small raise.
        return points - _SUPPORT * missing / (3.5 if heard.partner_declined else 6)

    def shortfall(self, bid: Bid) -> float:
        """How far below their bid, the last one, the takers should finish."""
        hand, strain, theirs = self.hand, bid.strain, self.heard.theirs
        points = valuation.defence(hand, strain) - _EVEN_DEFENCE + _pushed(theirs[0])
        points += 5 * valuation.denies_belote(hand, strain, self.rules)
        points += _THEIR_JACK * ("J" in valuation.ranks(hand, strain))
        if theirs[-1].kind == "raise":
            points += 3
        elif theirs[-1].kind == "rebid":
            # Takers who rebid over us tend to overbid. Those who rebid unopposed have much to spare.
            points += 8 if self.heard.messages[-2].seat.team is self.heard.seat.team else -20
        height = bid.height
        if self.rules.announcements:
            points += 0.15 * self.announced(strain) - 8
            counted = theirs[0].reads_as in (0, custom.JUMP) and theirs[0].bid.height > custom.TOP_MESSAGE
            if counted or theirs[0].bid.height > _BEST_CARDS or any(said.kind == "rebid" for said in theirs):
                # Such a bid counts points, not cards, so it includes announcements, which no defence can take away.
                points -= 20
                height = max(MIN_BID, height - custom.MOST_ANNOUNCED)
        return points + 0.15 * (min(height, _BEST_CARDS) - MIN_BID) + max(0, height - _BEST_CARDS)


def _pushed(said: custom.Message) -> float:
    """How much of a new suit's height is not in its bidder's cards."""
    if said.reads_as in (0, custom.JUMP):
        return 0
    return _PUSHED * (min(said.bid.height, _BEST_CARDS) - said.reads_as)
