"""The calls that the seasoned player weighs at Coinche, and what its network sees of each."""

from __future__ import annotations

from coinche.bots import valuation
from coinche.bots.candidates import candidates
from coinche.bots.card_bits import bits_of
from coinche.bots.club.counting import Count
from coinche.bots.club.heard import Heard
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision
from coinche.bots.sight import bid_flags, flags
from coinche.game.actions import Action, Bid, Call
from coinche.game.view import View

SUIT_BYTES, DEAL_BYTES = 7, 14
POINTS_PER_UNIT = 100
"""The network's answer is in these points of score."""
_HIGHEST = 200
"""Higher bids were too rare in the deals that it learnt from."""


def options(view: View, usual: Decision) -> dict[Action, Decision]:
    """The calls to choose among, the pass first. It is the usual one alone wherever the network has nothing to add."""
    bids = [usual.action, view.contract and view.contract.bid]
    unlearnt = view.rules.scoring != "points-and-bid" or any(map(_is_too_high, bids))
    if unlearnt or (view.contract and view.contract.coinched) or custom.owed(view):
        return {usual.action: usual}
    return {each.action: each for each in (*candidates(view), usual) if not _is_too_high(each.action)}


def look(view: View, heard: Heard, call: Action, usual: Action) -> bytes:
    """What the network sees of a bid or a coinche: bytes for each suit, that call's first, and then for the deal."""
    rules, contract, count, seats = (
        view.rules,
        heard.contract,
        Count(view.hand, heard, view.agreements),
        view.seat.round,
    )
    bid = call if isinstance(call, Bid) else contract and contract.bid
    assert bid is not None
    held, suits = bits_of(view.hand).to_bytes(4, "little"), []
    for place, strain in sorted(enumerate(custom.SUIT_STRAINS), key=lambda each: each[1] is not bid.strain):
        bids = dict.fromkeys(seats, 0)
        for said in heard.messages:
            if said.bid.strain is strain or (said.bid.strain is bid.strain and bid.strain not in custom.SUIT_STRAINS):
                bids[said.seat] |= bid_flags(said)
        facts = flags([strain is bid.strain, contract is not None and strain is contract.bid.strain])
        suits.append([held[place], _steps(held[place].bit_count(), 1, 1, 8), *bids.values(), facts])
    ours = [said.seat for said in heard.messages if said.bid.strain is bid.strain and said.seat.team is view.seat.team]
    kind = [call is Call.COINCHE, view.seat in ours, view.seat.partner in ours, bid.strain == "NT", bid.strain == "AT"]
    house = [rules.announcements, rules.coinched_takes_all, rules.coinche_doubles != "bid", rules.coinche == "open"]
    house += [rules.two_stage, rules.ranked_suits, valuation.counts_belote(rules), count.raises_freely]
    spare = 0 if call is Call.COINCHE else _steps(count.expected(bid.strain) - bid.height, -32, 4, 16)
    shortfall = _steps(count.shortfall(contract.bid), -44, 4, 16) if contract and not heard.ours else 0
    firsts = dict(reversed(view.calls))
    whole = [
        flags([*kind, call is usual, usual is Call.PASS, usual is Call.COINCHE]),
        flags(house),
        _steps(bid.height, 90, 10, 8),
        _steps(heard.height, 80, 10, 8),
        flags(
            [contract is not None and contract.taker is seat for seat in seats]
            + [heard.leader is seat for seat in seats]
        ),
        flags([firsts.get(seat) is Call.PASS for seat in seats]) | _steps(len(view.calls), 4, 2, 4) << 4,
        *spare.to_bytes(2, "little"),
        *shortfall.to_bytes(2, "little"),
        _steps(valuation.defence(view.hand, contract.bid.strain), 8, 6, 8) if contract else 0,
        _steps(max(valuation.attack(view.hand, strain) for strain in custom.strains(rules)), 75, 8, 8),
        _steps(count.announced(bid.strain), 5, 30, 4) | _steps(bid.height - heard.height, 10, 10, 4) << 4,
        _steps(valuation.attack(view.hand, bid.strain), 55, 10, 8),
    ]
    return bytes([byte for same in zip(*suits, strict=True) for byte in same] + whole)


def _is_too_high(call: Action | None) -> bool:
    return isinstance(call, Bid) and call.height > _HIGHEST


def _steps(value: float, first: int, step: int, count: int) -> int:
    """A bit for each of so many steps that the value reaches."""
    return (1 << max(0, min(count, int((value - first) // step) + 1))) - 1
