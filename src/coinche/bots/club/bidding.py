"""The club player's calls. They need only a hand and the calls so far, so they can also model another seat."""

from __future__ import annotations

from collections.abc import Iterator

from coinche.bots import valuation
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision, because
from coinche.bots.valuation import Hand
from coinche.game.actions import CAPOT, GENERALE, MIN_BID, Bid, Call
from coinche.game.agreements import USUAL, Agreements
from coinche.game.auction import Auction
from coinche.game.cards import TRICK_POINTS, Strain
from coinche.game.contract import Contract
from coinche.game.seats import Seat

# These say by how many points the expected count must exceed a bid. They were tuned by duplicate play.
_TO_OPEN = 12
_TO_OVERCALL = 4
_TO_COMPETE = 0
_TO_JUMP = 8
_WITH_EASE = 30
_TO_OPEN_WITHOUT_RUFFS = 22
_TO_SURCOINCHE = 50
# These say how far short the takers must be expected to fall. A coinche also stops them from bidding higher, and can be
# surcoinched, so an even chance is not enough. It takes a wider margin still to give up a bid of our own.
_TO_COINCHE = 8
_RATHER_THAN_BID = 7
_EVEN_DEFENCE = 44
"""The defence that gives an even chance against an opening of 80."""
_BEST_CARDS = 130
"""A higher bid comes with better cards, up to this. Past it, the cards can hardly be better."""
_SUPPORT = 1.4
"""The trick points that each point of a raise brings."""
_BIG_ANNOUNCEMENT = 80
_SWEEP_MARKS = 250
_RISKING_OUR_TRICKS = {"bid": 8, "cards": 5, "total": 3}
"""What a coinche needs besides when a wrong one costs our tricks too. It is less if a right one doubles more."""


def choose_call(hand: Hand, auction: Auction, daring: float = 0, *, agreements: Agreements = USUAL) -> Decision:
    """The call of the seat on turn. A `daring` player competes and coinches on that many points less."""
    return _Bidder(hand, auction, daring, agreements).call()


class _Bidder:
    def __init__(self, hand: Hand, auction: Auction, daring: float, agreements: Agreements) -> None:
        rules, seat, calls = auction.rules, auction.turn, auction.calls
        assert seat is not None
        self.hand, self.rules, self.seat, self.daring = hand, rules, seat, daring
        self.agreements, self.free = agreements, agreements.of(seat).raises == "free"
        self.leader = calls[0].seat if calls else seat
        self.contract, self.legal = auction.contract, auction.legal(seat)
        self.ours = self.contract is not None and self.contract.takers is seat.team
        self.messages = custom.read(calls, rules)
        self.mine = [said for said in self.messages if said.seat is seat]
        self.partners = [said for said in self.messages if said.seat is seat.partner]
        self.strains = custom.strains(rules)

    def call(self) -> Decision:
        wishes = (wish for wish in self._wishes() if wish and wish.action in self.legal)
        return next(wishes, None) or custom.passing(self.contract, self.seat, self.hand, self.messages)

    def _wishes(self) -> Iterator[Decision | None]:
        """The calls that this hand would like to make, best first, whether or not they are legal."""
        if self.contract and self.contract.coinched:
            # Even where the rules allow a bid now, it would cancel partner's coinche or run into the coincher's hand.
            if self.ours and self._sure_of(self.contract):
                yield because(Call.SURCOINCHE, "surcoinche", bid=self.contract.bid)
            return
        yield from self._sweeps()
        yield self._coinche(_TO_COINCHE + _RATHER_THAN_BID)
        if self.ours:
            yield self._raise()
        openings = self._openings()
        if self.partners and not self._fits(self.partners[-1].bid.strain):
            yield from openings
        yield self._raise()
        yield self._rebid()
        if not self.ours:
            yield from openings
        yield self._coinche(_TO_COINCHE)

    def _sure_of(self, contract: Contract) -> bool:
        bid = contract.bid
        if bid.height >= CAPOT:
            return contract.taker is self.seat and self._sweeps_alone(bid.strain, bid.height)
        return self._expected(bid.strain) >= bid.height + _TO_SURCOINCHE

    def _sweeps(self) -> Iterator[Decision]:
        # A small stake makes a générale worth no more than a capot.
        capot = self.rules.capot_points
        if self.rules.generale and (self.rules.generale_points > _SWEEP_MARKS + capot or self._height() >= CAPOT):
            for strain in self.strains:
                if self._leads(self.seat, GENERALE) and self._sweeps_alone(strain, GENERALE):
                    yield because(Bid.of(GENERALE, strain), "bid_generale")
        # Some tables stake a capot at no more than an ordinary number, and it then adds only risk.
        if self.ours and (self._height() >= CAPOT or capot <= self._height() < _SWEEP_MARKS):
            return
        for strain in self.strains:
            if self._sweeps_alone(strain, CAPOT) or self._sweeps_with_partner(strain):
                yield because(Bid.of(CAPOT, strain), "bid_capot")

    def _sweeps_with_partner(self, strain: Strain) -> bool:
        """Whether we should win every trick, whichever of the possible cards partner's bid was made on."""
        shown = [said for said in self.partners if said.bid.strain is strain]
        if not (holdings := shown and custom.holdings(shown[0], self.hand, self.agreements)):
            return False
        leads = self._leads(self.seat, CAPOT)
        return all(valuation.sweeps(self.hand, cards, strain, self.rules, leads) for cards in holdings)

    def _sweeps_alone(self, strain: Strain, height: int) -> bool:
        return valuation.sweeps(self.hand, (), strain, self.rules, self._leads(self.seat, height))

    def _leads(self, seat: Seat, height: int) -> bool:
        """Whether the bidder of this height leads to the first trick."""
        return seat is self.leader or (height == GENERALE and self.rules.generale_leads)

    def _announced(self, strain: Strain) -> int:
        return valuation.announcements(self.hand, strain, self.rules)

    def _height(self) -> int:
        return self.contract.bid.height if self.contract else 0

    def _openings(self) -> list[Decision]:
        """The bids in a strain new to our side that the hand is worth, best first."""
        if self.ours and self.mine:
            return []
        named = [said.bid.strain for said in self.messages]
        expected = {strain: self._expected(strain) for strain in self.strains if strain not in named}
        bids = (self._opening(strain, expected[strain]) for strain in sorted(expected, key=lambda s: -expected[s]))
        return [bid for bid in bids if bid]

    def _opening(self, strain: Strain, expected: float) -> Decision | None:
        if strain not in custom.SUIT_STRAINS:
            masters = sum(card in self.hand for card in custom.support_values(strain))
            bid = self._highest(strain, expected - _TO_OPEN_WITHOUT_RUFFS - 10 * self.ours)
            code = "open_no_trumps" if strain is Strain.NO_TRUMPS else "open_all_trumps"
            return because(bid, code) if bid and masters >= 2 else None
        trumps = valuation.ranks(self.hand, strain)
        if len(trumps) < 3 and not (len(self.hand) < 8 and {"J", "9"} <= set(trumps)):
            return None
        if self._announced(strain) >= _BIG_ANNOUNCEMENT:
            bid = self._highest(strain, expected - _WITH_EASE)
            if bid and bid.height > custom.TOP_MESSAGE and "J" in trumps:
                return _counting(bid, expected)
        margin = _WITH_EASE if self.ours else _TO_OVERCALL if self.contract else _TO_OPEN
        message = custom.opening(self.hand, strain, self.seat, self.messages, self.rules)
        if message and isinstance(message.action, Bid) and message.action in self.legal:
            sound = "J" in trumps or message.action.height < custom.JUMP
            return message if sound and expected >= message.action.height + margin else None
        # The opening that describes this hand is too low now, and any other up to 100 would promise other cards.
        bid = custom.cheapest(self.legal, strain, custom.TOP_MESSAGE + 10)
        sound = "J" in trumps and len(trumps) >= (4 if "9" in trumps else 5)
        if bid and sound and expected >= bid.height + (_WITH_EASE if self.ours else _TO_JUMP - self.daring):
            return _counting(bid, expected)
        return None

    def _fits(self, strain: Strain) -> bool:
        trumps = valuation.ranks(self.hand, strain)
        return len(trumps) >= 3 or "J" in trumps or "9" in trumps

    def _raise(self) -> Decision | None:
        """A raise of partner's opening. Partner's later bids already count on some help, and so does a jump."""
        if not self.partners or self.partners[-1].kind != "opening":
            return None
        bid = self.partners[-1].bid
        counted_on = self.partners[-1].reads_as == custom.JUMP
        if (counted_on and self.ours) or any(said.bid.strain is bid.strain for said in self.mine):
            return None
        if custom.lacks_trumps(self.hand, bid.strain):
            return None
        if self.free:
            expected = self._expected(bid.strain)
            counted = self._highest(bid.strain, min(expected - _TO_OPEN, custom.ceiling(self.rules, bid.strain)))
            return _counting(counted, expected) if counted else None
        return custom.support(self.hand, bid, custom.counted(self.hand, self.messages, self.seat), self.rules)

    def _rebid(self) -> Decision | None:
        """A further bid in our strain. Only its opener makes one, from the side's count, so no card is added twice."""
        if not self.mine or self.mine[-1].kind == "raise":
            return None
        strain = self.mine[-1].bid.strain
        expected = self._expected(strain)
        if not self.ours:
            bid = custom.cheapest(self.legal, strain, MIN_BID)
            return _counting(bid, expected) if bid and expected >= bid.height + _TO_COMPETE - self.daring else None
        assert self.contract is not None
        if self.contract.bid.strain is not strain or self.mine[-1].kind == "rebid" or self.rules.scoring == "points":
            return None
        bid = self._highest(strain, expected - _WITH_EASE)
        return _counting(bid, expected) if bid else None

    def _expected(self, strain: Strain) -> float:
        """Our side's count in this strain, given what partner has said."""
        values = custom.support_values(strain)
        extras = valuation.belotes(self.hand, strain, self.rules) + self._announced(strain)
        said = next((said for said in self.partners if said.bid.strain is strain), None)
        if said and said.kind == "opening":
            support = sum(points for card, points in values.items() if card in self.hand)
            # Saying a number does not put it in the pack. Past the best cards, only announcements can explain a bid.
            shown = min(said.bid.height, _BEST_CARDS)
            announced = min(said.bid.height - shown, custom.MOST_ANNOUNCED * self.rules.announcements)
            tricks = shown + _SUPPORT * support + 4 * len(valuation.ranks(self.hand, strain))
            return min(tricks, TRICK_POINTS) + announced + extras
        points = valuation.attack(self.hand, strain) + extras
        missing = sum(points for card, points in values.items() if card not in self.hand)
        if said:
            return points + _SUPPORT * (min(said.added, missing) - missing / 3)
        # Partner has had the chance to raise our opening, and did not.
        return points - _SUPPORT * missing / 6 * any(said.bid.strain is strain for said in self.mine)

    def _coinche(self, margin: float) -> Decision | None:
        if self.contract is None or Call.COINCHE not in self.legal:
            return None
        bid, rules = self.contract.bid, self.rules
        if bid.height >= CAPOT:
            leads = self.seat is self.leader and not self._leads(self.contract.taker, bid.height)
            sound = valuation.stops_capot(self.hand, bid.strain, rules, leads)
        else:
            if rules.coinched_takes_all:
                margin += _RISKING_OUR_TRICKS[rules.coinche_doubles]
            sound = self._shortfall(bid) >= margin - self.daring
        return because(Call.COINCHE, "coinche", bid=bid) if sound else None

    def _shortfall(self, bid: Bid) -> float:
        """How far below their bid, the last one, the takers should finish. The weights are fitted to played deals."""
        theirs = [said for said in self.messages if said.bid.strain is bid.strain and said.seat.team != self.seat.team]
        points = valuation.defence(self.hand, bid.strain) - _EVEN_DEFENCE
        points += 5 * valuation.denies_belote(self.hand, bid.strain, self.rules)
        if theirs[-1].kind == "raise":
            points += 3
        elif theirs[-1].kind == "rebid":
            # Takers who rebid over us tend to overbid. Those who rebid unopposed have much to spare.
            points += 4 if self.messages[-2].seat.team is self.seat.team else -20
        height = bid.height
        if self.rules.announcements:
            points += 0.15 * self._announced(bid.strain) - 8
            if theirs[0].bid.height > custom.TOP_MESSAGE or any(said.kind == "rebid" for said in theirs):
                # Such a bid counts points, not cards, so it includes announcements, which no defence can take away.
                points -= 20
                height = max(MIN_BID, height - custom.MOST_ANNOUNCED)
        return points + 0.15 * (min(height, _BEST_CARDS) - MIN_BID) + max(0, height - _BEST_CARDS)

    def _highest(self, strain: Strain, points: float) -> Bid | None:
        height = min(int(points // 10) * 10, self.rules.max_bid)
        return Bid.of(height, strain) if height >= MIN_BID and (not self.ours or height > self._height()) else None


def _counting(bid: Bid, expected: float) -> Decision:
    return because(bid, "bid_count", points=int(expected // 10) * 10)
