"""The take of classic Belote: two rounds of speaking on a turned card."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from coinche.game.actions import TAKE, Action, Bid, Call, Move
from coinche.game.cards import Card, Strain
from coinche.game.contract import Contract, against_strain
from coinche.game.dealing import Hands
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules
from coinche.game.seats import Seat

_CALLS: tuple[Action, ...] = (Call.PASS, *(Bid.of(TAKE, strain) for strain in Strain))
# The four suits rank equally, below these two.
_RANKS = {Strain.NO_TRUMPS: 1, Strain.ALL_TRUMPS: 2}


class Taking(NamedTuple):
    """The `Calling` of Belote: a seat takes the turned suit or, once all four have passed it, another."""

    rules: Rules
    turned: Card
    turn: Seat | None
    calls: tuple[Move, ...] = ()
    contract: Contract | None = None
    passes: int = 0
    """How many passes in a row end the calls so far."""

    @property
    def second_round(self) -> bool:
        """Whether all four have passed the turned suit."""
        return len(self.calls) >= 4 and all(action is Call.PASS for _, action in self.calls[:4])

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        return tuple(call for call in _CALLS if not self._against(call)) if seat is self.turn else ()

    def act(self, seat: Seat, action: Action) -> Taking:
        assert self.turn is not None
        if action not in _CALLS:
            spoken = isinstance(action, Bid) or action in (Call.COINCHE, Call.SURCOINCHE)
            raise IllegalAction("bid_not_played" if spoken else "trumps_not_settled")
        if seat is not self.turn:
            raise IllegalAction("not_your_turn", seat=self.turn)
        if code := self._against(action):
            params = {"suit": self.turned.suit} if code in ("take_turned_suit", "take_other_suit") else {}
            raise IllegalAction(code, **params)
        calls = (*self.calls, Move(seat, action))
        if isinstance(action, Bid):
            taken = Taking(self.rules, self.turned, seat.next, calls, Contract(seat, action))
            return taken if taken.legal(seat.next) != (Call.PASS,) else taken._replace(turn=None)
        passes = self.passes + 1
        turn = seat.next if passes < (3 if self.contract else 8) else None
        return self._replace(turn=turn, calls=calls, passes=passes)

    def late_cards(self, stock: tuple[Card, ...], dealer: Seat) -> Hands:
        """The turned card and two more for the taker, and three for each of the others."""
        assert self.contract is not None
        taker, unseen = self.contract.taker, iter(stock[1:])
        return {
            seat: (stock[0], *islice(unseen, 2)) if seat is taker else tuple(islice(unseen, 3))
            for seat in dealer.next.round
        }

    def _against(self, call: Action) -> str | None:
        if not isinstance(call, Bid):
            return "jack_forced" if self.rules.jack_forced and self.turned.rank == "J" and not self.calls else None
        if code := against_strain(self.rules, call.strain):
            return code
        if self.contract:
            return None if _RANKS.get(call.strain, 0) > _RANKS.get(self.contract.bid.strain, 0) else "take_too_low"
        if call.strain in _RANKS:
            return None
        turned = call.strain.value == self.turned.suit
        if self.second_round:
            return "take_other_suit" if turned else None
        return None if turned else "take_turned_suit"
