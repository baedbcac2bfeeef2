"""The club player's calls. They need only a hand and the calls so far, so they can also model another seat."""

from __future__ import annotations

from collections.abc import Iterator

from coinche.bots import valuation
from coinche.bots.club.counting import Count
from coinche.bots.club.heard import Heard, hear
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision, because
from coinche.bots.valuation import Hand
from coinche.game.actions import CAPOT, GENERALE, MIN_BID, Bid, Call
from coinche.game.agreements import USUAL, Agreements
from coinche.game.auction import Auction
from coinche.game.cards import Strain
from coinche.game.contract import Contract

# These say by how many points the expected count must exceed a bid. They were tuned by duplicate play.
_TO_OPEN = 12
_TO_OVERCALL = 6
_TO_COMPETE = -8
_TO_ADD = 16
_WITH_EASE = 30
_TO_OPEN_WITHOUT_RUFFS = 22
_TO_SURCOINCHE = 42
_JACK_AND_NINE = 8
"""Two sure trump tricks make a bid safer than its count, and hard to coinche."""
_PARTNER_ELSEWHERE = 5
"""A partner who has bid another suit has fewer of our trumps."""
# It pays to outbid on less when the opponents would make their contract, and the more so the higher it is.
_USUAL_SHORTFALL = -22
_PER_POINT_SAFE = 0.5
_PER_POINT_BID = 0.4
_USUAL_OVERCALL = 110
_MOST_SACRIFICED = 18
# These say how far short the takers must be expected to fall. It takes a wider margin to give up a bid of our own.
_TO_COINCHE = 6
_RATHER_THAN_BID = 5
_EACH_TRUMP = 5
"""What each trump beyond two takes off that margin."""
_RISKING_OUR_TRICKS = {"bid": 3, "cards": 2, "total": 1}
"""What a coinche needs besides when a wrong one costs our tricks too. It is less if a right one doubles more."""
_BIG_ANNOUNCEMENT = 80
_SWEEP_MARKS = 250


def choose_call(hand: Hand, auction: Auction, daring: float = 0, *, agreements: Agreements = USUAL) -> Decision:
    """The call of the seat on turn. A `daring` player competes and coinches on that many points less."""
    heard = hear(auction)
    for wish in _Bidder(hand, heard, daring, agreements).wishes():
        if wish and wish.action in heard.legal:
            return wish
    return custom.passing(heard.contract, heard.seat, hand, heard.messages)


class _Bidder:
    def __init__(self, hand: Hand, heard: Heard, daring: float, agreements: Agreements) -> None:
        self.hand, self.heard, self.rules, self.daring = hand, heard, heard.rules, daring
        self.count = Count(hand, heard, agreements)
        contested = heard.contract and not heard.ours and not heard.contract.coinched
        self.shortfall = self.count.shortfall(heard.contract.bid) if heard.contract and contested else 0

    def wishes(self) -> Iterator[Decision | None]:
        """The calls that this hand would like to make, best first, whether or not they are legal."""
        heard, contract = self.heard, self.heard.contract
        if contract and contract.coinched:
            # Even where the rules allow a bid now, it would cancel partner's coinche or run into the coincher's hand.
            if heard.ours and self._sure_of(contract):
                yield because(Call.SURCOINCHE, "surcoinche", bid=contract.bid)
            return
        yield from self._sweeps()
        if contract is None:
            yield from self._openings()
        elif heard.ours:
            yield self._raise()
            yield self._rebid()
            if not heard.mine and not self._fits(contract.bid.strain):
                yield from self._openings()
        else:
            yield self._coinche(contract, _TO_COINCHE + _RATHER_THAN_BID)
            openings = self._openings()
            if openings and heard.partners and not self._fits(heard.partners[-1].bid.strain):
                yield from openings
            yield self._raise()
            yield self._rebid()
            yield from openings
            yield self._coinche(contract, _TO_COINCHE)

    def _sure_of(self, contract: Contract) -> bool:
        bid = contract.bid
        if bid.height >= CAPOT:
            return contract.taker is self.heard.seat and self._sweeps_with((), bid)
        return self.count.expected(bid.strain) >= bid.height + _TO_SURCOINCHE

    def _sweeps(self) -> Iterator[Decision]:
        heard, rules, capot = self.heard, self.rules, self.rules.capot_points
        alone = () if valuation.bare_suits(self.hand) else custom.strains(rules)
        # A small stake makes a générale worth no more than a capot.
        if rules.generale and (rules.generale_points > _SWEEP_MARKS + capot or heard.height >= CAPOT):
            for strain in alone:
                if heard.leads(GENERALE) and self._sweeps_with((), bid := Bid.of(GENERALE, strain)):
                    yield because(bid, "bid_generale")
        # Some tables stake a capot at no more than an ordinary number, and it then adds only risk.
        if heard.ours and (heard.height >= CAPOT or capot <= heard.height < _SWEEP_MARKS):
            return
        for strain in alone:
            if self._sweeps_with((), bid := Bid.of(CAPOT, strain)):
                yield because(bid, "bid_capot")
        for said in heard.partners:
            # We must win every trick whichever of the possible cards partner's bid was made on.
            holdings = custom.holdings(said, self.hand, self.count.agreements)
            bid = Bid.of(CAPOT, said.bid.strain)
            if holdings and all(self._sweeps_with(cards, bid) for cards in holdings):
                yield because(bid, "bid_capot")

    def _sweeps_with(self, partners: Hand, bid: Bid) -> bool:
        return valuation.sweeps(self.hand, partners, bid.strain, self.rules, self.heard.leads(bid.height))

    def _openings(self) -> list[Decision]:
        """The bids in a strain new to our side that the hand is worth, best first."""
        suits = valuation.by_suit(self.hand)
        strains = [strain for strain in self.heard.unnamed if strain not in suits or self._is_biddable(suits[strain])]
        expected = {strain: self.count.expected(strain) for strain in strains}
        strains.sort(key=expected.__getitem__, reverse=True)
        return [bid for strain in strains if (bid := self._opening(strain, expected[strain]))]

    def _is_biddable(self, trumps: valuation.Ranks) -> bool:
        if len(trumps) >= 3:
            return "J" in trumps or "9" in trumps
        return len(self.hand) < 8 and "J" in trumps and "9" in trumps

    def _opening(self, strain: Strain, expected: float) -> Decision | None:
        heard = self.heard
        if strain not in custom.SUIT_STRAINS:
            masters = sum(card in self.hand for card in custom.support_values(strain))
            bid = self._highest(strain, expected - _TO_OPEN_WITHOUT_RUFFS - 10 * heard.ours)
            code = "open_no_trumps" if strain is Strain.NO_TRUMPS else "open_all_trumps"
            return because(bid, code) if bid and masters >= 2 else None
        trumps = valuation.ranks(self.hand, strain)
        if "J" in trumps and self.count.announced(strain) >= _BIG_ANNOUNCEMENT:
            jump = self._highest(strain, expected - _WITH_EASE)
            if jump and jump.height > max(custom.TOP_MESSAGE, heard.height + 20):
                return _counting(jump, expected)
        message = custom.opening(self.hand, strain, heard.seat, heard.messages, self.rules)
        if message is None or not isinstance(described := message.action, Bid):
            return None
        if heard.ours and described not in heard.legal:
            # Partner has bid past the opening that describes this hand, and any other up to 100 would promise more.
            jump = custom.cheapest(heard.legal, strain, custom.JUMP)
            sound = "J" in trumps and len(trumps) >= (4 if "9" in trumps else 5)
            return _counting(jump, expected) if jump and sound and expected >= jump.height + _WITH_EASE else None
        sound = "J" in trumps or described.height < custom.JUMP
        return message if sound and expected >= described.height + self._to_open(described, trumps) else None

    def _to_open(self, bid: Bid, trumps: valuation.Ranks) -> float:
        if self.heard.ours:
            return _WITH_EASE
        safer = _JACK_AND_NINE * ("J" in trumps and "9" in trumps)
        if self.heard.contract is None:
            return _TO_OPEN - safer
        return _TO_OVERCALL - safer + _PARTNER_ELSEWHERE * bool(self.heard.partners) - self._sacrifice(bid)

    def _sacrifice(self, bid: Bid) -> float:
        """How many points short of the usual a hand may be, to take the contract from the opponents with this bid."""
        safe = _PER_POINT_SAFE * (_USUAL_SHORTFALL - self.shortfall)
        return min(safe + _PER_POINT_BID * (bid.height - _USUAL_OVERCALL), _MOST_SACRIFICED) + self.daring

    def _fits(self, strain: Strain) -> bool:
        trumps = valuation.ranks(self.hand, strain)
        return len(trumps) >= 3 or "J" in trumps or "9" in trumps

    def _raise(self) -> Decision | None:
        """A raise of partner's opening. Partner's later bids already count on some help, and so does a jump."""
        heard = self.heard
        if not heard.partners or (last := heard.partners[-1]).kind != "opening":
            return None
        strain = last.bid.strain
        if (last.reads_as == custom.JUMP and heard.ours) or any(said.bid.strain is strain for said in heard.mine):
            return None
        if custom.lacks_trumps(self.hand, strain):
            return None
        if not self.count.raises_freely:
            counted = custom.counted(self.hand, heard.messages, heard.seat)
            raised = custom.support(self.hand, last.bid, counted, self.rules)
            if raised and isinstance(raised.action, Bid) and heard.ours and last.reads_as:
                # A high overcall is owed nothing, so there the hand must be worth the raise.
                worth = last.asks_raise_of(heard.seat) or self.count.expected(strain) >= raised.action.height + _TO_ADD
                return raised if worth else None
            return raised
        expected = self.count.expected(strain)
        bid = self._highest(strain, min(expected - _TO_OPEN, custom.ceiling(self.rules, strain)))
        if bid and bid in heard.legal:
            return _counting(bid, expected)
        # A raise by the count is no message, so it can also be pushed over the opponents, given a fit.
        return None if heard.ours or len(valuation.ranks(self.hand, strain)) < 2 else self._outbid(strain)

    def _rebid(self) -> Decision | None:
        """A further bid in our strain. Only its opener makes one, from the side's count, so no card is added twice."""
        heard = self.heard
        if not heard.mine or (last := heard.mine[-1]).kind == "raise":
            return None
        strain = last.bid.strain
        if not heard.ours:
            return self._outbid(strain)
        if heard.messages[-1].bid.strain is not strain or last.kind == "rebid" or self.rules.scoring == "points":
            return None
        expected = self.count.expected(strain)
        bid = self._highest(strain, expected - _WITH_EASE)
        return _counting(bid, expected) if bid else None

    def _outbid(self, strain: Strain) -> Decision | None:
        bid, expected = custom.cheapest(self.heard.legal, strain, MIN_BID), self.count.expected(strain)
        if bid is None or expected < bid.height + _TO_COMPETE - self._sacrifice(bid):
            return None
        return _counting(bid, expected) if expected >= bid.height else because(bid, "bid_sacrifice")

    def _coinche(self, contract: Contract, margin: float) -> Decision | None:
        bid, rules, heard = contract.bid, self.rules, self.heard
        if bid.height >= CAPOT:
            leads = heard.seat is heard.leader and not (bid.height == GENERALE and rules.generale_leads)
            sound = valuation.stops_capot(self.hand, bid.strain, rules, leads)
        else:
            if rules.coinched_takes_all:
                margin += _RISKING_OUR_TRICKS[rules.coinche_doubles]
            if bid.strain in custom.SUIT_STRAINS:
                margin -= _EACH_TRUMP * (len(valuation.ranks(self.hand, bid.strain)) - 2)
            sound = self.shortfall >= margin - self.daring
        return because(Call.COINCHE, "coinche", bid=bid) if sound else None

    def _highest(self, strain: Strain, points: float) -> Bid | None:
        height = min(int(points // 10) * 10, self.rules.max_bid)
        above = not self.heard.ours or height > self.heard.height
        return Bid.of(height, strain) if height >= MIN_BID and above else None


def _counting(bid: Bid, expected: float) -> Decision:
    return because(bid, "bid_count", points=int(expected // 10) * 10)
