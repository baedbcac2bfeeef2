"""A caller's view of a table. It is built from what they may know, never by deleting secrets from the whole."""

from __future__ import annotations

from coinche.game.proof import commit_to
from coinche.game.seats import SEATS, TEAMS, Seat
from coinche.game.view import PublicView
from coinche.tables import partner_cards
from coinche.tables.callers import Caller
from coinche.tables.commands.playing import yet_to_allow_chat
from coinche.tables.sitters import Bot
from coinche.tables.state import Table
from coinche.tables.timing import WAITS, clock_deadline
from coinche.tables.views.deals import (
    by_team,
    describe_agreements,
    describe_belotes,
    describe_combination,
    describe_contract,
    describe_hands,
    describe_moves,
    describe_outcome,
    describe_trick,
)
from coinche.tables.views.fields import (
    CallsFields,
    ListingShape,
    OwnView,
    PageShape,
    PageView,
    PlayFields,
    PlaysOn,
    ResultShape,
    SeatShape,
    SettingsShape,
)
from coinche.tables.views.help import running_count
from coinche.tables.views.own import own_view


def table_view(table: Table, caller: Caller, public: PageView) -> PageView:
    """The table's `public_view`, with the caller's own seat, hand and legal actions added."""
    return joined(public, own_view(table, caller, public["page"]["absence"]))


def joined(public: PageView, own: OwnView) -> PageView:
    return {**public, **own, "page": {**public["page"], **own["page"]}}


def public_view(table: Table, absence: float) -> PageView:
    """What a spectator sees. Every caller's view starts from it, so it need be made only once for each version."""
    # The last finished deal of an abandoned match is not put back on the table. Only its result is shown.
    deal = None if table.abandoned else table.deal
    seen = deal.public_view() if deal else None
    finished = table.previous if table.turn else table.current
    return {
        "id": table.id,
        "version": table.version,
        "seat": None,
        "host": False,
        "rules": table.rules.options(),
        "settings": _settings(table),
        "seats": describe_seats(table),
        "phase": table.phase,
        "paused": table.started and table.paused,
        "match": table.match,
        "deal": table.deal_number,
        "dealer": seen.dealer if seen else None,
        "turn": table.turn,
        "deadline": clock_deadline(table),
        "hand": [],
        "legal": [],
        "turned": seen.turned if seen else None,
        **describe_calls(seen),
        **describe_play(seen),
        "hands": describe_hands(deal) if deal and not deal.turn and not table.holds_back else None,
        "result": describe_outcome(finished.deal, finished.number) if finished else None,
        "totals": table.standing.totals,
        "held": table.standing.held,
        "winner": table.standing.winner,
        "commitment": commit_to(table.secret),
        "notices": [{"version": n.version, "kind": n.kind, "seat": n.seat, "name": n.name} for n in table.notices],
        "page": _for_page(table, seen, absence),
    }


def describe_calls(seen: PublicView | None) -> CallsFields:
    return {
        "calls": describe_moves(seen.calls) if seen else [],
        "contract": describe_contract(seen.contract if seen else None),
    }


def describe_play(seen: PublicView | None) -> PlayFields:
    tricks = seen.tricks if seen else ()
    winners = [trick.winner.team for trick in tricks if trick.winner]
    return {
        "trick": describe_trick(seen.trick) if seen and seen.trick else None,
        "last_trick": describe_trick(tricks[-1]) if tricks else None,
        "tricks_won": {team: winners.count(team) for team in TEAMS},
        "belotes": describe_belotes(seen) if seen else [],
        "declarations": [describe_combination(*heard) for heard in seen.declarations] if seen else [],
        "shown": [describe_combination(*shown) for shown in seen.shown] if seen else [],
    }


def describe_listing(table: Table) -> ListingShape:
    seats, rules = describe_seats(table), table.rules.options()
    return {"id": table.id, "rules": rules, "rules_name": table.rules_name, "seats": seats, "started": table.started}


def describe_seats(table: Table) -> dict[Seat, SeatShape | None]:
    return {seat: describe_seat(table, seat) for seat in SEATS}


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


def _for_page(table: Table, seen: PublicView | None, absence: float) -> PageShape:
    waits, wanted = WAITS[table.settings.pace], partner_cards.wanted(table)
    in_force = table.current.agreements if table.current and table.turn else wanted
    page: PageShape = {
        "serial": table.serial,
        "played": table.standing.played,
        "released": by_team(table.released),
        "plays_on": _plays_on(table),
        "next_dealer": table.deal.next_dealer if table.deal and not table.turn else None,
        "code": table.code,
        "code_expires": table.code_expires,
        "absence": absence,
        "host_away_since": table.host_gone_since,
        "rules_name": table.rules_name,
        "kept_seats": table.kept_seats,
        "faces": {seat: person.face for seat, person in table.people.items() if person.face},
        "abandoned": table.abandoned,
        "may_abandon_from": None,
        "waits": {"action": waits.action, "trick": waits.trick},
        "chat": table.chat,
        "declarable": [],
        "barred": {},
        "sure_action": None,
        "count": running_count(seen) if seen and table.allows_hints else None,
        "may_take_back": False,
        "take_backs": len(table.current.withdrawn) if table.current else 0,
        "format": table.format.kind,
        "fixed": table.format.is_fixed,
        "given": table.format.given_deal(1) is not None,
        "original": _original(table),
        "agreements": describe_agreements(in_force),
    }
    if wanted != in_force:
        page["next_agreements"] = describe_agreements(wanted)
    if reserved := table.format.reservation():
        page["concours"], page["forfeited"] = reserved.concours, [*table.forfeited]
    if table.among_strangers:
        page["yet_to_allow_chat"] = yet_to_allow_chat(table)
    return page


def _plays_on(table: Table) -> PlaysOn | None:
    standing = table.standing
    if table.phase == "over" or not standing.is_due(table.rules):
        return None
    return "tie" if standing.NS == standing.EW else "no_trick"


def _original(table: Table) -> ResultShape | None:
    """How the same hands went before. Even that contract would tell of the hands, so it waits for the deal's end."""
    original = table.format.original(table.deal_number) if table.current and not table.turn else None
    return describe_outcome(original, table.deal_number) if original else None
