"""Belote's take as players talk of it: what five cards and the turned one are worth, and why one takes or passes."""

from __future__ import annotations

from coinche.bots import valuation
from coinche.bots.reasons import Decision, because
from coinche.bots.valuation import Hand
from coinche.game.actions import Bid, Call
from coinche.game.cards import Strain
from coinche.game.rules import Rules
from coinche.game.taking import Taking

_SHARE_OF_EXTRAS = 0.5
"""A trick point won is also one that the defenders lose, so a point of belote does half as much to outscore them."""


def open_to(taking: Taking) -> list[Bid]:
    """The takes that the seat on turn may make."""
    assert taking.turn is not None
    return [call for call in taking.legal(taking.turn) if isinstance(call, Bid)]


def worth(six: Hand, strain: Strain, rules: Rules) -> float:
    """What a taker's side can expect, in trick points, from five cards and the turned one."""
    extras = valuation.belotes(six, strain, rules) + valuation.announcements(six, strain, rules)
    return valuation.attack(six, strain) + _SHARE_OF_EXTRAS * extras


def take(six: Hand, bid: Bid, rules: Rules) -> Decision:
    """This take, with the best thing that can be said for it."""
    strain, trumps = bid.strain, valuation.ranks(six, bid.strain)
    if strain is Strain.NO_TRUMPS:
        return because(bid, "open_no_trumps")
    if strain is Strain.ALL_TRUMPS:
        return because(bid, "open_all_trumps")
    if "J" in trumps and "9" in trumps:
        return because(bid, "take_jack_and_nine", suit=strain)
    if "J" in trumps:
        return because(bid, "take_jack", suit=strain)
    if valuation.belotes(six, strain, rules):
        return because(bid, "take_belote", suit=strain)
    if len(trumps) >= 3:
        return because(bid, "take_length", suit=strain, count=len(trumps))
    return because(bid, "take_side_cards", suit=strain)


def declining(taking: Taking) -> Decision:
    """The call of a seat that has no wish to take. It is a pass, unless the rules forbid one."""
    assert taking.turn is not None
    if Call.PASS not in taking.legal(taking.turn):
        return because(open_to(taking)[0], "take_forced")
    if taking.contract:
        return because(Call.PASS, "pass_partner_took" if taking.contract.takers is taking.turn.team else "pass_taken")
    if taking.second_round:
        return because(Call.PASS, "pass_second_round")
    return because(Call.PASS, "pass_turned", card=taking.turned)
