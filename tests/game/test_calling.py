"""A deal asks only for a `Calling`, so something other than the auction can lead to the play."""

from typing import NamedTuple

from coinche import Deal, Rules
from coinche.game.actions import Bid, Call, Move
from coinche.game.cards import PACK, Strain
from coinche.game.contract import Contract
from coinche.game.dealing import Dealt
from coinche.game.seats import SEATS, Seat
from tests.game.table import after, finished

HEARTS = Bid.of(80, Strain.HEARTS)
HANDS = {seat: PACK[5 * n : 5 * n + 5] for n, seat in enumerate(SEATS)}
STOCK = PACK[20:]


class FirstComer(NamedTuple):
    """Each seat in turn may take hearts. The taker is dealt the top of the stock."""

    turn: Seat | None
    calls: tuple = ()
    contract: Contract | None = None

    def legal(self, seat):
        return (Call.PASS, HEARTS) if seat is self.turn else ()

    def act(self, seat, action):
        calls = (*self.calls, Move(seat, action))
        if action is HEARTS:
            return FirstComer(None, calls, Contract(seat, HEARTS))
        return FirstComer(seat.next if len(calls) < 4 else None, calls)

    def late_cards(self, stock, dealer):
        return {seat: stock[3 * n : 3 * n + 3] for n, seat in enumerate(self.contract.taker.round)}


DEAL = Deal(Rules(), Seat.W, Dealt(HANDS, HANDS, STOCK), FirstComer(Seat.S))


def test_the_stock_is_in_no_hand_until_the_calls_end():
    deal = DEAL.act("S", "pass")
    assert {seat: deal.view(seat).hand for seat in SEATS} == HANDS
    assert (deal.turn, deal.legal("E"), deal.speakers()) == ("E", ("pass", "80H"), ("E",))


def test_the_calls_decide_who_gets_which_late_cards():
    assert after(DEAL, "S:80H").view("E").hand == HANDS["E"] + STOCK[3:6]
    assert after(DEAL, "S:pass E:80H").view("E").hand == HANDS["E"] + STOCK[:3]


def test_the_deal_is_played_and_scored():
    deal = finished(after(DEAL, "S:pass E:80H"))
    assert deal.calls == (("S", "pass"), ("E", "80H"))
    assert sorted(card for _, card in deal.actions[2:]) == sorted(PACK)
    assert (deal.result.contract.taker, deal.result.needed) == ("E", 82)


def test_a_passed_out_deal_leaves_the_stock_as_a_pile():
    deal = after(DEAL, "S:pass E:pass N:pass W:pass")
    assert deal.result.verdict == "passed_out"
    assert deal.piles() == [*([hand] for hand in HANDS.values()), [STOCK]]
