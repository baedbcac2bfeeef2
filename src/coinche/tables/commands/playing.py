"""Acting, abandoning a match, asking for a rematch, chatting, and changing the settings or a partner card."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from coinche.game.refusals import IllegalAction
from coinche.game.seats import Seat
from coinche.tables import partner_cards
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import come_back
from coinche.tables.errors import Forbidden, NotFound, NotNow
from coinche.tables.events import Abandoned, Acted, Agreed, ChatAllowed, Configured, Event, Said
from coinche.tables.state import Table

PHRASES = ("hello", "well_played", "thanks", "sorry", "unlucky", "one_moment", "your_turn", "good_game")


def act(table: Table, caller: Caller, now: float, action: str, version: int, entropy: str | None) -> list[Event]:
    seat = caller.seated()
    # A coinche answers a bid, so passes that came between do not change what the player meant.
    table.require_fresh(version, table.bid_version if action in ("coinche", "surcoinche") else table.move_version)
    if action not in table.legal(seat):
        _refuse(table, caller, action)
    acted = Acted(at=now, seat=seat, action=action, entropy=entropy if action == "ready" else None)
    return [acted, *come_back(table, caller, now)]


def _refuse(table: Table, caller: Caller, action: str) -> None:
    """Raise the refusal that best explains why this action is not legal."""
    if table.phase == "over":
        raise IllegalAction("match_over")
    if table.deal is None:
        raise NotNow("not_started")
    if not table.full:
        raise NotNow("seats_empty")
    if action == "ready":
        raise NotNow("not_between_deals" if table.turn else "already_ready")
    if action in ("shuffle", "keep"):
        raise NotNow("not_your_shuffle")
    table.deal.act(caller.seated(), action)
    raise AssertionError("the deal accepted an action that it does not list")


def may_abandon_from(table: Table, caller: Caller, absence: float) -> float | None:
    """The time from which the caller may end the match for everyone, or None if they may not.

    The host always may. Anyone else seated may once all the other people have been away for a while.
    """
    if table.phase in ("lobby", "over") or table.format.is_fixed:
        return None
    if caller.host:
        return 0
    others = [person.away_since for seat, person in table.people.items() if seat is not caller.seat]
    if caller.seat is None or None in others:
        return None
    return max((since + absence for since in others if since is not None), default=0)


def abandon(table: Table, caller: Caller, now: float, match: int, absence: float) -> list[Event]:
    """The match is named, so that a request that arrives late cannot end the rematch."""
    table.require_unfixed()
    if not caller.host:
        caller.seated()
    if match > table.match:
        raise NotFound("no_such_match")
    if match < table.match or table.phase == "over":
        return []
    if table.phase == "lobby":
        raise NotNow("not_started")
    allowed = may_abandon_from(table, caller, absence)
    if allowed is None or now < allowed:
        raise Forbidden("others_playing")
    return [Abandoned(at=now, by=table.host_seat if caller.host else None)]


def ask_rematch(table: Table, caller: Caller, now: float, match: int, entropy: str | None) -> list[Event]:
    """A rematch is asked for by saying `ready` once the match is over."""
    seat = caller.seated()
    if not table.format.allows_rematch:
        raise NotNow("no_rematch")
    if match > table.match:
        raise NotFound("no_such_match")
    if match < table.match:
        return []
    if (person := table.people[seat]).ready:
        # The player's other device must not think that its value was taken.
        if entropy not in (None, person.entropy):
            raise NotNow("already_ready")
        return []
    if table.phase != "over":
        raise NotNow("match_not_over")
    return [Acted(at=now, seat=seat, action="ready", entropy=entropy), *come_back(table, caller, now)]


def say(table: Table, caller: Caller, now: float, text: str | None, phrase: str | None) -> list[Event]:
    seat = caller.seated()
    if table.settings.quiet and table.turn:
        raise Forbidden("chat_silenced")
    if text is not None and table.among_strangers and yet_to_allow_chat(table):
        raise Forbidden("phrases_only")
    return [Said(at=now, seat=seat, text=text, phrase=phrase)]


def yet_to_allow_chat(table: Table) -> list[Seat]:
    return [seat for seat, person in table.people.items() if person.id not in table.chat_allowed_by]


def allow_chat(table: Table, caller: Caller, now: float, allowed: bool) -> list[Event]:
    return [ChatAllowed(at=now, seat=caller.seated(), allowed=allowed)]


def agree(table: Table, caller: Caller, now: float, changes: dict[str, Any]) -> list[Event]:
    """Change some choices on the caller's partner card. The others stay, since partner may have just set them."""
    table.require_unfixed()
    seat = caller.seated()
    return [Agreed(at=now, seat=seat, agreement=replace(partner_cards.wanted(table).of(seat), **changes))]


def configure(table: Table, caller: Caller, now: float, changes: dict[str, Any], level: str | None) -> list[Event]:
    table.require_unfixed()
    caller.require_host()
    return [Configured(at=now, settings=replace(table.settings, **changes), level=level)]
