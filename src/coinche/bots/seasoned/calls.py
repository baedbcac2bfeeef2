"""The seasoned player's call at Coinche. A network says what each call that the custom allows gains over a pass."""

from __future__ import annotations

from coinche.bots.club import bidding
from coinche.bots.club.counting import Count
from coinche.bots.club.heard import Heard, hear
from coinche.bots.prices import call_prices
from coinche.bots.reasons import Decision, because
from coinche.bots.seasoned import call_sight
from coinche.bots.seasoned.network import Network
from coinche.game.actions import Action, Bid, Call
from coinche.game.view import View

_NETWORK = Network("coinche.bots.seasoned", "calls.npz")
_HABIT = 8.0
"""The points of score by which another call must beat the club player's."""


def choose_call(view: View) -> Decision:
    auction = view.auction()
    usual = bidding.choose_call(view.hand, auction, agreements=view.agreements)
    if len(options := call_sight.options(view, usual)) == 1:
        return usual
    heard, prices = hear(auction), call_prices(view)

    def worth(call: Action) -> float:
        leaning = prices.get(call, 0) + _HABIT * (call is usual.action)
        if call is Call.PASS:
            return leaning
        ((gain,),) = _NETWORK.outputs(call_sight.look(view, heard, call, usual.action), [0])
        return call_sight.POINTS_PER_UNIT * gain + leaning

    best = options[max(options, key=worth)]
    # The expert gives its samples as the reason for a bid that shows no card. There are none here.
    return _by_count(view, heard, best.action) if best.reason.code == "sampled_bid" else best


def _by_count(view: View, heard: Heard, bid: Action) -> Decision:
    assert isinstance(bid, Bid)
    expected = Count(view.hand, heard, view.agreements).expected(bid.strain)
    if expected < bid.height and heard.contract and not heard.ours:
        return because(bid, "bid_sacrifice")
    return because(bid, "bid_count", points=max(bid.height, int(expected // 10) * 10))
