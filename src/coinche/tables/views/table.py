"""What a caller is sent. It is built up from the public view and their own seat's, never cut down from the whole."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from coinche.game.announcements import combinations
from coinche.game.auction import Contract
from coinche.game.cards import Ranking, Strain
from coinche.game.deal import Deal
from coinche.game.proof import commit_to
from coinche.game.refusals import IllegalAction
from coinche.game.scoring import Line, Result, total
from coinche.game.seats import SEATS, TEAMS, Seat
from coinche.game.tricks import Trick
from coinche.tables.callers import Caller
from coinche.tables.commands.take_backs import withdrawable
from coinche.tables.state import Bot, Table
from coinche.tables.timing import WAITS, clock_deadline
from coinche.tables.views.fields import (
    CombinationShape,
    ContractShape,
    LineShape,
    ResultShape,
    SeatShape,
    SettingsShape,
    TableView,
    TrickShape,
)
from coinche.tables.views.sorting import as_held


def table_view(table: Table, caller: Caller, public: TableView) -> TableView:
    """The table's `public_view`, with what is the caller's own."""
    view, deal, seat = public.copy(), table.deal, caller.seat
    view["seat"], view["host"] = seat, caller.host
    if deal and seat:
        hand, legal = deal.held(seat), table.legal(seat)
        view["hand"], view["legal"] = as_held(hand, ranking_of(deal)), list(legal)
        view["page"] = public["page"] | {
            "declarable": [_combination(*held) for held in combinations(seat, hand)] if "declare" in legal else [],
            "barred": _barred(deal, seat) if deal.play and table.turn is seat else {},
            "may_take_back": withdrawable(table, seat) is not None,
        }
    return view


def public_view(table: Table, absence: float) -> TableView:
    """A spectator's. It is made once for each version, however many are looking."""
    deal = table.deal
    seen = deal.public_view() if deal else None
    tricks = seen.tricks if seen else ()
    finished = table.previous if table.turn else table.current
    return {
        "id": table.id,
        "version": table.version,
        "seat": None,
        "host": False,
        "rules": table.rules.options(),
        "settings": _settings(table),
        "seats": {chair: describe_seat(table, chair) for chair in SEATS},
        "phase": table.phase,
        "paused": table.started and table.paused,
        "match": table.match,
        "deal": table.deal_number,
        "dealer": seen.dealer if seen else None,
        "turn": table.turn,
        "deadline": clock_deadline(table),
        "hand": [],
        "legal": [],
        "calls": [{"seat": call.seat, "action": call.action} for call in seen.calls] if seen else [],
        "contract": describe_contract(seen.contract if seen else None),
        "trick": describe_trick(seen.trick) if seen and seen.trick else None,
        "last_trick": describe_trick(tricks[-1]) if tricks else None,
        "tricks_won": {team: sum(bool(t.winner and t.winner.team is team) for t in tricks) for team in TEAMS},
        "belotes": [{"seat": b.seat, "word": b.word, "card": b.card} for b in seen.belotes] if seen else [],
        "declarations": [_combination(*heard) for heard in seen.declarations] if seen else [],
        "shown": [_combination(*shown) for shown in seen.shown] if seen else [],
        "hands": describe_hands(deal) if deal and not deal.turn and not table.holds_back else None,
        "result": describe_outcome(finished.deal, finished.number) if finished else None,
        "totals": table.standing.totals,
        "winner": table.standing.winner,
        "commitment": commit_to(table.secret),
        "notices": [{"version": n.version, "kind": n.kind, "seat": n.seat, "name": n.name} for n in table.notices],
        "page": _for_page(table, absence),
    }


def describe_seat(table: Table, seat: Seat) -> SeatShape | None:
    sitter = table.seats.get(seat)
    if sitter is None:
        return None
    if isinstance(sitter, Bot):
        return {"name": None, "bot": sitter.level, "host": False, "ready": True, "away_since": None, "stand_in": False}
    return {
        "name": sitter.name,
        "bot": None,
        "host": sitter.host,
        "ready": sitter.ready,
        "away_since": sitter.away_since,
        "stand_in": sitter.stand_in,
    }


def describe_contract(contract: Contract | None) -> ContractShape | None:
    if contract is None:
        return None
    taker, bid, coinched, surcoinched = contract
    return {"taker": taker, "bid": bid, "coinched": coinched, "surcoinched": surcoinched}


def describe_trick(trick: Trick) -> TrickShape:
    return {"leader": trick.leader, "cards": [*trick.cards], "winner": trick.winner}


def describe_hands(deal: Deal) -> dict[Seat, list[str]]:
    return {seat: as_held(hand, ranking_of(deal)) for seat, hand in deal.hands.items()}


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
    }


def _combination(seat: Seat, kind: str, points: int, cards: tuple[str, ...] = ()) -> CombinationShape:
    return {"seat": seat, "kind": kind, "points": points, "cards": [*cards]}


def _lines(lines: tuple[Line, ...]) -> list[LineShape]:
    return [{"code": line.code, "NS": line.NS, "EW": line.EW} for line in lines]


def ranking_of(deal: Deal) -> Ranking:
    """The contract's order once it is settled; until then the cards stay put."""
    return deal.play.ranking if deal.play else deal.rules.ranking(Strain.NO_TRUMPS)


def _settings(table: Table) -> SettingsShape:
    settings = table.settings
    return {
        "pace": settings.pace,
        "clock": settings.clock,
        "hints": table.allows_hints,
        "start": settings.start,
        "listed": settings.listed,
        "quiet": settings.quiet,
    }


def _for_page(table: Table, absence: float) -> dict[str, Any]:
    """What only our own pages read. It is no part of the public interface."""
    return {
        "serial": table.current.serial if table.current else 0,
        "code": table.code,
        "code_expires": table.code_expires,
        "absence": absence,
        "host_away_since": table.host_away_since,
        "waits": WAITS[table.settings.pace]._asdict(),
        "chat": [asdict(line) for line in table.chat],
        "declarable": [],
        "barred": {},
        "may_take_back": False,
        "take_backs": len(table.current.withdrawn) if table.current else 0,
        "format": table.format.kind,
        "given": table.format.given_deal(1) is not None,
        "original": _original(table),
    }


def _original(table: Table) -> ResultShape | None:
    """How the same hands went before. Even that contract would tell of the hands, so it waits for the deal's end."""
    original = table.format.original(table.deal_number) if table.current and not table.turn else None
    return describe_outcome(original, table.deal_number) if original else None


def _barred(deal: Deal, seat: Seat) -> dict[str, Any]:
    """Why each card that the seat on turn may not play may not be."""
    reasons, legal = {}, deal.legal(seat)
    for card in deal.held(seat):
        if card not in legal:
            try:
                deal.act(seat, card)
            except IllegalAction as refusal:
                reasons[str(card)] = {"reason": refusal.code, "params": refusal.params}
    return reasons
