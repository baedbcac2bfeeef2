"""What a table does by itself, and when: dealing, bots' turns and clocks."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from coinche.access.tokens import new_secret
from coinche.bots import DEFAULT_LEVEL
from coinche.game.match import following_deal
from coinche.game.proof import draws_from
from coinche.game.seats import TEAMS, Seat, Team
from coinche.tables.events import Acted, Dealt, Event, Forfeited, LaidOut, StandIn, Started, after
from coinche.tables.sitters import Bot
from coinche.tables.state import Pace, Table


class Waits(NamedTuple):
    """Seconds before a bot acts. They depend on public facts alone, so timing tells nothing of its cards."""

    action: float
    trick: float
    """Before leading to a trick or opening the auction, so that people can take in what just happened."""
    coinche: float
    """While a person could coinche or surcoinche out of turn."""
    result: float
    """After a deal, when nobody is there to say `ready`."""


WAITS: dict[Pace, Waits] = {
    "slow": Waits(1.5, 3.0, 4.0, 10.0),
    "normal": Waits(0.8, 1.9, 2.6, 6.0),
    "fast": Waits(0.35, 1.2, 1.7, 3.0),
    "instant": Waits(0, 0, 0, 0),
}


def substitute_level(table: Table) -> str:
    """A bot that replaces a person plays at the level of the table's other bots, unless the format says."""
    others = (sitter.level for sitter in table.seats.values() if isinstance(sitter, Bot))
    return table.format.substitute_level or next(others, DEFAULT_LEVEL)


def bot_on_turn(table: Table) -> tuple[Seat, str] | None:
    """The seat and level of the bot that must act, if one must."""
    seat = table.turn
    if seat is None or table.paused or seat in table.people_playing:
        return None
    sitter = table.seats[seat]
    return seat, sitter.level if isinstance(sitter, Bot) else substitute_level(table)


def clock_deadline(table: Table) -> float | None:
    """When the people being waited for run out of time."""
    clock, phase = table.settings.clock, table.phase
    if clock is None or table.paused or phase in ("lobby", "over") or not table.people_playing or bot_on_turn(table):
        return None
    # Between deals the clock is doubled, since reading the score takes longer than choosing a card.
    return table.waiting_since + (2 * clock if phase == "ready" else clock)


def deadline(table: Table) -> float | None:
    """When the table will next do something by itself."""
    playing = _play_deadline(table)
    if forfeiting := _forfeit_times(table).values():
        return min(forfeiting) if playing is None else min(playing, *forfeiting)
    return playing


def _forfeit_times(table: Table) -> dict[Team, float]:
    """When each side whose people are all away will forfeit, at a table that a concours keeps."""
    reserved, times = table.format.reservation(), {}
    if reserved and table.phase != "over":
        for side in TEAMS:
            away = [person.away_since for seat, person in table.people.items() if seat.team is side]
            if away and None not in away:
                times[side] = max(since or 0 for since in away) + reserved.patience
    return times


def forfeits(table: Table, now: float) -> list[Event]:
    sides = tuple(side for side, when in _forfeit_times(table).items() if when <= now)
    return [Forfeited(at=now, sides=sides)] if sides else []


def _play_deadline(table: Table) -> float | None:
    if bot_on_turn(table):
        return table.waiting_since + _bot_wait(table)
    if table.phase == "ready" and not table.paused and not table.people_playing:
        return table.waiting_since + WAITS[table.settings.pace].result
    return clock_deadline(table)


def _bot_wait(table: Table) -> float:
    deal, waits = table.deal, WAITS[table.settings.pace]
    assert deal is not None
    if deal.play:
        return waits.action if deal.play.trick.cards else waits.trick
    if any(deal.legal(seat) for seat, person in table.people_playing.items() if person.away_since is None):
        return waits.coinche
    return waits.action if deal.actions else waits.trick


def time_up(table: Table, now: float) -> list[Event]:
    """What happens when a clock runs out, or the pause after a deal among bots ends."""
    if table.turn:
        return [StandIn(at=now, seat=table.turn, active=True)]
    late = [
        Acted(at=now, seat=seat, action="ready") for seat, person in table.people_playing.items() if not person.ready
    ]
    return [*late] or [_next_deal(table, now)]


def consequences(table: Table, now: float) -> Iterator[tuple[Event, Table]]:
    """What follows at once, such as the start and the first deal: each event, with the table after it."""
    while event := _consequence(table, now):
        table = after(table, [event])
        yield event, table


def _consequence(table: Table, now: float) -> Event | None:
    if not table.full or table.turn:
        return None
    if not table.started:
        return Started(at=now) if table.settings.start == "full" else None
    phase, playing = table.phase, table.people_playing.values()
    if phase == "over":
        # Someone who has gone home does not block a rematch; a bot can stand in for them.
        here = [person for person in playing if person.away_since is None]
        agreed = table.format.allows_rematch and bool(here) and all(person.ready for person in here)
    else:
        agreed = phase == "lobby" or (phase == "ready" and bool(playing) and all(person.ready for person in playing))
    return _next_deal(table, now) if agreed else None


def _next_deal(table: Table, now: float) -> Dealt | LaidOut:
    if table.format.given_deal(table.deal_number + 1):
        return LaidOut(at=now)
    last = None if table.phase == "over" else table.deal
    shuffle = last is None or (table.rules.shuffle != "never" and table.shuffle is not False)
    deal = following_deal(table.rules, last, draws_from(table.secret, table.entropy), shuffle)
    hands = {seat: " ".join(hand) for seat, hand in deal.hands.items()}
    stock = " ".join(deal.stock)
    return Dealt(at=now, dealer=deal.dealer, hands=hands, stock=stock, shuffled=shuffle, next_secret=new_secret())
