"""A deal played with real cards, scored from what its players counted. What cannot have happened is refused."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import combinations_with_replacement
from typing import ClassVar, Literal

from coinche.game import scoring
from coinche.game.actions import CAPOT, GENERALE, TAKE, Bid, Call, parse_action
from coinche.game.auction import Auction
from coinche.game.cards import TRICK_POINTS, Ranking, Strain
from coinche.game.contract import Contract, against_strain
from coinche.game.refusals import IllegalAction, Refusal, excerpt
from coinche.game.rules import Rules, check_rules
from coinche.game.scoring import BELOTE, Result, Tally
from coinche.game.seats import TEAMS, Seat, Team

BySide = Mapping[str, int] | None

# A side's two hands hold up to four combinations, and there is one carré of jacks and one of nines.
_ANNOUNCEABLE = frozenset(
    sum(held)
    for held in combinations_with_replacement((0, 20, 50, 100, 150, 200), 4)
    if held.count(150) <= 1 and held.count(200) <= 1
)


class ImpossibleEntry(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "not_a_contract": "“{text}” is not a contract: give a bid such as 90, 90H, 100NT or capot",
        "not_a_take": "“{text}” is not a take: Belote has no bids, so give take, takeH or takeNT",
        "not_a_count": "“{text}” is not a number of points",
        "points_missing": "The card points of one side are needed",
        "points_out_of_range": "A side's card points run from 0 to 162, the last trick's 10 included",
        "points_not_162": "The two sides' card points add up to {points}, not 162",
        "one_point": "No card is worth 1 in this contract, so a side cannot have just 1 point",
        "sweep_unknown": "At 162 to 0, say whether every trick was won: a trick can be worth nothing",
        "sweep_without_162": "A side that won every trick has all 162 card points",
        "capot_unknown": "Say whether a side won every trick",
        "alone_unknown": "Say whether the générale's bidder won every trick personally",
        "alone_without_sweep": "Only in a générale whose side won every trick can the bidder have won them alone",
        "belote_not_20": "A belote is worth 20",
        "belote_not_played": "No belote is scored under these rules",
        "belote_takers_only": "Under these rules only the takers score a belote",
        "belote_at_no_trumps": "There is no belote at no trumps",
        "too_many_belotes": "This contract has room for only {limit} in belotes",
        "announcements_both_sides": "Only the side with the best combination scores its announcements",
        "announcements_impossible": "No runs and carrés in two hands add up to {points}",
    }


def score(
    rules: Rules,
    takers: str,
    bid: str | int = "take",
    points: BySide = None,
    *,
    coinched: bool = False,
    surcoinched: bool = False,
    swept: str | Literal[False] | None = None,
    alone: bool | None = None,
    belotes: BySide = None,
    announcements: BySide = None,
) -> Result:
    """The result of a contract, from either side's card `points`, as in `{"NS": 105}`.

    `swept` is the team that won every trick, or False; 162 to 0 needs it. A `bid` without a strain is in a suit,
    and so is Belote's `take`.
    """
    check_rules(rules)
    enter = _take if rules.turns_a_card else _contract
    contract = enter(rules, Team(takers), bid, coinched or surcoinched, surcoinched)
    ranking = rules.ranking(contract.bid.strain)
    sweeper = None if swept is None or swept is False else Team(swept)
    taken = _card_points(contract, ranking, _by_side(points), sweeper, answered=swept is not None)
    generale_swept = contract.bid.height == GENERALE and sweeper is contract.takers
    if generale_swept and alone is None:
        raise ImpossibleEntry("alone_unknown")
    if alone and not generale_swept:
        raise ImpossibleEntry("alone_without_sweep")
    belote = _belotes(rules, contract, ranking, _by_side(belotes))
    announced = _announcements(rules, _by_side(announcements))
    tallies = {
        team: Tally(taken[team], team is sweeper, bool(alone), announced.get(team, 0), belote.get(team, 0))
        for team in TEAMS
    }
    return scoring.score(rules, contract, tallies)


def _contract(rules: Rules, takers: Team, bid: str | int, coinched: bool, surcoinched: bool) -> Contract:
    """The contract entered. It is bid in a short auction, so that the auction's rules refuse one that is not legal."""
    text = bid if isinstance(bid, str) else excerpt(bid)
    if not (found := re.fullmatch(r"([1-9][0-9]{1,3}|capot|generale|take)([SHDC]|NT|AT)?", text)):
        raise ImpossibleEntry("not_a_contract", text=excerpt(text))
    taker, action = Seat(takers[0]), parse_action(found[1] + (found[2] or "H"), rules.max_bid)
    assert isinstance(action, Bid)
    auction = Auction(rules, taker).act(taker, action)
    if coinched and auction.turn is None:
        raise IllegalAction("capot_not_coinched")
    if coinched:
        auction.act(taker.next, Call.COINCHE)
    return Contract(taker, action, bool(coinched), bool(surcoinched))


def _take(rules: Rules, takers: Team, bid: str | int, coinched: bool, surcoinched: bool) -> Contract:
    text = bid if isinstance(bid, str) else excerpt(bid)
    if not (found := re.fullmatch(r"(?:take)?([SHDC]|NT|AT)|take", text)):
        raise ImpossibleEntry("not_a_take", text=excerpt(text))
    if coinched or surcoinched:
        raise IllegalAction("bid_not_played")
    strain = Strain(found[1] or "H")
    if code := against_strain(rules, strain):
        raise IllegalAction(code)
    return Contract(Seat(takers[0]), Bid.of(TAKE, strain))


def _by_side(given: BySide) -> dict[Team, int]:
    if not isinstance(given, Mapping | None):
        raise ValueError(f'Points are given by team, as in {{"NS": 20}}, not as “{excerpt(given)}”')
    for points in (given or {}).values():
        if type(points) is not int or points < 0:
            raise ImpossibleEntry("not_a_count", text=excerpt(points))
    return {Team(team): points for team, points in (given or {}).items()}


def _card_points(
    contract: Contract, ranking: Ranking, given: dict[Team, int], sweeper: Team | None, answered: bool
) -> dict[Team, int]:
    if not given and sweeper is None:
        # One lost trick settles a capot, and nobody counts the cards.
        if contract.bid.height >= CAPOT and answered:
            return dict.fromkeys(TEAMS, 0)
        raise ImpossibleEntry("capot_unknown" if contract.bid.height >= CAPOT else "points_missing")
    if any(points > TRICK_POINTS for points in given.values()):
        raise ImpossibleEntry("points_out_of_range")
    if len(given) == 2 and sum(given.values()) != TRICK_POINTS:
        raise ImpossibleEntry("points_not_162", points=sum(given.values()))
    side, points = next(iter(given.items()), (sweeper, TRICK_POINTS))
    assert side is not None
    taken = {side: points, side.other: TRICK_POINTS - points}
    if 1 in taken.values() and 1 not in ranking.points.values():
        raise ImpossibleEntry("one_point")
    if sweeper and taken[sweeper] != TRICK_POINTS:
        raise ImpossibleEntry("sweep_without_162")
    if 0 in taken.values() and not answered:
        raise ImpossibleEntry("sweep_unknown")
    return taken


def _belotes(rules: Rules, contract: Contract, ranking: Ranking, given: dict[Team, int]) -> dict[Team, int]:
    if any(given.values()):
        if rules.belote == "none":
            raise ImpossibleEntry("belote_not_played")
        if not ranking.high_suits:
            raise ImpossibleEntry("belote_at_no_trumps")
        if rules.belote == "takers" and given.get(contract.takers.other):
            raise ImpossibleEntry("belote_takers_only")
        if any(points % BELOTE for points in given.values()):
            raise ImpossibleEntry("belote_not_20")
        if sum(given.values()) > (limit := BELOTE * len(ranking.high_suits)):
            raise ImpossibleEntry("too_many_belotes", limit=limit)
    return given


def _announcements(rules: Rules, given: dict[Team, int]) -> dict[Team, int]:
    if scored := [points for points in given.values() if points]:
        if not rules.announcements:
            raise IllegalAction("announcements_not_played")
        if len(scored) > 1:
            raise ImpossibleEntry("announcements_both_sides")
        if scored[0] not in _ANNOUNCEABLE:
            raise ImpossibleEntry("announcements_impossible", points=excerpt(scored[0]))
    return given
