"""The parts of a deal as they are sent: in a table's view, on a score sheet and in a review."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from coinche.game.actions import Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.cards import Ranking, Strain
from coinche.game.contract import Contract
from coinche.game.deal import Deal
from coinche.game.scoring import Line, Result, total
from coinche.game.seats import TEAMS, Seat, Team
from coinche.game.tricks import Trick
from coinche.game.view import PublicView
from coinche.tables.views.fields import (
    BeloteShape,
    CallShape,
    CombinationShape,
    ContractShape,
    LineShape,
    ResultShape,
    TrickShape,
    UnusualCards,
)
from coinche.tables.views.sorting import as_held


def by_team(points: Mapping[Team, int]) -> dict[Team, int]:
    return {team: points.get(team, 0) for team in TEAMS}


def describe_agreements(agreements: Agreements) -> UnusualCards:
    cards: UnusualCards = {}
    if agreements.NS != USUAL.NS:
        cards["NS"] = agreements.NS
    if agreements.EW != USUAL.EW:
        cards["EW"] = agreements.EW
    return cards


def describe_contract(contract: Contract | None) -> ContractShape | None:
    if contract is None:
        return None
    taker, bid, coinched, surcoinched = contract
    return {"taker": taker, "bid": bid, "coinched": coinched, "surcoinched": surcoinched}


def describe_moves(moves: Iterable[Move]) -> list[CallShape]:
    return [{"seat": seat, "action": action} for seat, action in moves]


def describe_belotes(seen: PublicView) -> list[BeloteShape]:
    return [{"seat": said.seat, "word": said.word, "card": said.card} for said in seen.belotes]


def describe_trick(trick: Trick) -> TrickShape:
    return {"leader": trick.leader, "cards": [*trick.cards], "winner": trick.winner}


def describe_hands(deal: Deal) -> dict[Seat, list[str]]:
    return {seat: as_held(hand, ranking_of(deal)) for seat, hand in deal.whole_hands.items()}


def describe_outcome(deal: Deal, number: int) -> ResultShape:
    assert deal.result is not None
    return describe_result(deal.result, number)


def describe_result(result: Result, number: int) -> ResultShape:
    return {
        "deal": number,
        "contract": describe_contract(result.contract),
        "made": result.made,
        "verdict": result.verdict,
        "needed": result.needed,
        "factor": result.factor,
        "count": _lines(result.count),
        "counts": total(result.count),
        "marks": _lines(result.marks),
        "scores": result.scores,
        "held": result.held,
    }


def describe_combination(seat: Seat, kind: str, points: int, cards: tuple[str, ...] = ()) -> CombinationShape:
    return {"seat": seat, "kind": kind, "points": points, "cards": [*cards]}


def _lines(lines: tuple[Line, ...]) -> list[LineShape]:
    return [{"code": line.code, "NS": line.NS, "EW": line.EW} for line in lines]


def ranking_of(deal: Deal) -> Ranking:
    """The order in which to hold the cards. It ignores trumps until the auction is over, so that the cards stay put."""
    return deal.play.ranking if deal.play else deal.rules.ranking(Strain.NO_TRUMPS)
