"""The auction: who may say what, and when it ends."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from coinche.game.actions import CAPOT, GENERALE, HEIGHTS, TAKE, Action, Bid, Call, Move
from coinche.game.cards import Card, Strain
from coinche.game.contract import Contract, against_strain
from coinche.game.dealing import Hands
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules
from coinche.game.seats import Seat

_STRAINS = tuple(Strain)


class Auction(NamedTuple):
    """The `Calling` of Coinche: the seats outbid one another, and the last bid becomes the contract."""

    rules: Rules
    turn: Seat | None
    calls: tuple[Move, ...] = ()
    contract: Contract | None = None
    passes: int = 0
    """How many passes in a row end the calls so far."""

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        if self.turn is None:
            return ()
        doubles: tuple[Action, ...] = ()
        if not self._against_coinche(seat):
            doubles = (Call.COINCHE,)
        elif not self._against_surcoinche(seat):
            doubles = (Call.SURCOINCHE,)
        if seat is not self.turn:
            return doubles
        bids = () if self._bids_closed else _bids_above(self.rules, self.contract.bid if self.contract else None)
        return (Call.PASS, *bids, *doubles)

    def act(self, seat: Seat, action: Action) -> Auction:
        assert self.turn is not None
        calls = (*self.calls, Move(seat, action))
        if action is Call.COINCHE or action is Call.SURCOINCHE:
            return self._double(seat, action, calls)
        if not (action is Call.PASS or isinstance(action, Bid)):
            raise IllegalAction("auction_not_over")
        if seat is not self.turn:
            raise IllegalAction("not_your_turn", seat=self.turn)
        if isinstance(action, Bid):
            return self._bid(seat, action, calls)
        passes = self.passes + 1
        if self._bids_closed:
            turn = seat.partner if passes < 2 else None
        else:
            turn = seat.next if passes < (3 if self.contract else 4) else None
        return Auction(self.rules, turn, calls, self.contract, passes)

    def late_cards(self, stock: tuple[Card, ...], dealer: Seat) -> Hands:
        """An equal packet for each seat in turn, whoever took the contract."""
        size = len(stock) // 4
        return {seat: stock[n * size : (n + 1) * size] for n, seat in enumerate(dealer.next.round)}

    @property
    def _bids_closed(self) -> bool:
        return self.contract is not None and self.contract.coinched and self.rules.coinche != "open"

    def _bid(self, seat: Seat, bid: Bid, calls: tuple[Move, ...]) -> Auction:
        rules = self.rules
        if bid.height == TAKE:
            raise IllegalAction("take_not_played")
        if self._bids_closed:
            raise IllegalAction("bids_closed")
        if code := _against_bid(rules, bid):
            raise IllegalAction(code, max_bid=rules.max_bid)
        if self.contract and not _outbids(rules, bid, self.contract.bid):
            raise IllegalAction("bid_too_low", bid=self.contract.bid)
        closing = rules.capot_coinche == "no" and bid.height == (GENERALE if rules.generale else CAPOT)
        return Auction(rules, None if closing else seat.next, calls, Contract(seat, bid))

    def _double(self, seat: Seat, call: Call, calls: tuple[Move, ...]) -> Auction:
        again = call is Call.SURCOINCHE
        if code := self._against_surcoinche(seat) if again else self._against_coinche(seat):
            raise IllegalAction(code)
        assert self.contract is not None
        turn = None if again and self._bids_closed else seat.next
        return Auction(self.rules, turn, calls, self.contract._replace(coinched=True, surcoinched=again))

    def _against_coinche(self, seat: Seat) -> str | None:
        if self.contract is None:
            return "nothing_to_coinche"
        if seat.team is self.contract.takers:
            return "coinche_own_side"
        if self.contract.coinched:
            return "already_coinched"
        if self.contract.bid.height >= CAPOT and self.rules.capot_coinche == "no":
            return "capot_not_coinched"
        return self._against_speaking_now(seat)

    def _against_surcoinche(self, seat: Seat) -> str | None:
        if self.contract is None or not self.contract.coinched:
            return "nothing_to_surcoinche"
        if seat.team is not self.contract.takers:
            return "surcoinche_takers_only"
        if self.contract.surcoinched:
            return "already_surcoinched"
        if self._bids_closed and self.passes and seat is not self.turn:
            return "already_answered"
        return self._against_speaking_now(seat)

    def _against_speaking_now(self, seat: Seat) -> str | None:
        return None if seat is self.turn or self.rules.coinche == "any-time" else "coinche_on_turn"


def _against_bid(rules: Rules, bid: Bid) -> str | None:
    """The code of the refusal, if these rules never allow this bid."""
    if code := against_strain(rules, bid.strain):
        return code
    if bid.height == GENERALE and not rules.generale:
        return "generale_not_played"
    if rules.max_bid < bid.height < CAPOT:
        return "bid_too_high"
    return None


def _outbids(rules: Rules, bid: Bid, last: Bid) -> bool:
    if bid.height == last.height and rules.ranked_suits:
        return _STRAINS.index(bid.strain) > _STRAINS.index(last.strain)
    return bid.height > last.height


@lru_cache(maxsize=4096)
def _bids_above(rules: Rules, last: Bid | None) -> tuple[Bid, ...]:
    if last is not None:
        return tuple(bid for bid in _bids_above(rules, None) if _outbids(rules, bid, last))
    bids = (Bid.of(height, strain) for height in HEIGHTS for strain in _STRAINS)
    return tuple(bid for bid in bids if not _against_bid(rules, bid))
