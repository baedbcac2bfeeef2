"""What a match means for the rating of each person who began it. `docs/players.md` says the same in words."""

from __future__ import annotations

from typing import Literal

from coinche.game.rules import Rules
from coinche.game.seats import Seat, Team
from coinche.tables.stakes import Advantage, Stakes
from coinche.tables.state import Table

Rated = Literal["won", "lost", "forfeited"]
Unrated = Advantage | Literal["one_deal", "unfinished", "removed", "excused", "partner_left", "opponent_left"]
Outcome = Rated | Unrated

_PATIENCE = 60
"""Seconds away after which someone is to blame if the others give up on the match."""
_MOST_MISSED = 2.5
"""The moves a deal, about a quarter, that a bot may make for someone before their side's win stops counting."""
_USUAL_TARGETS = {"coinche": 2000, "belote": 1000}
_USUAL_DEALS = 12


def length_of(rules: Rules) -> float:
    """1 for a match of the usual length. It goes by the rules, so that a quick win weighs as much as a slow loss."""
    return rules.deals / _USUAL_DEALS if rules.deals else rules.target / _USUAL_TARGETS[rules.game]


def outcomes(table: Table, stakes: Stakes, now: float) -> dict[Seat, Outcome]:
    quitter = first_to_quit(table, stakes, now)
    return {seat: _outcome(table, stakes, seat, quitter) for seat in stakes.entrants}


def _outcome(table: Table, stakes: Stakes, seat: Seat, quitter: Seat | None) -> Outcome:
    status = stakes.entrants[seat].status
    if table.standing.winner and table.standing.played < 2:
        return "one_deal"
    if status == "removed" or status == "excused":
        return status
    if seat is quitter and stakes.in_company:
        return "forfeited"
    if stakes.void:
        return stakes.void
    if seat is quitter:
        return "forfeited" if is_behind(table, seat.team) and is_past_halfway(table) else "unfinished"
    if seat.partner is quitter:
        return "partner_left"
    if quitter:
        # The quitter's side cannot win, and the other wins only if it has earned it.
        return _result(table, stakes, seat, seat.team) if is_behind(table, quitter.team) else "opponent_left"
    return _result(table, stakes, seat, table.standing.winner) if table.standing.winner else "unfinished"


def _result(table: Table, stakes: Stakes, seat: Seat, winner: Team) -> Outcome:
    if winner in stakes.advantages:
        return stakes.advantages[winner]
    missed = [entrant.missed for other, entrant in stakes.entrants.items() if other.team is winner]
    if max(missed, default=0) > _MOST_MISSED * table.deal_number:
        return "stood_in"
    return "won" if seat.team is winner else "lost"


def first_to_quit(table: Table, stakes: Stakes, now: float) -> Seat | None:
    """Only the first is to blame, since nobody owes it to the table to finish a match that another has spoilt."""
    gone = {}
    for seat, entrant in stakes.entrants.items():
        if entrant.gone_since is None or entrant.status not in ("playing", "left"):
            continue
        if table.standing.winner:
            # A clock that ran out in the last tricks is no desertion.
            missing = entrant.long_gone
        else:
            missing = seat not in table.people_playing or now - entrant.gone_since >= _PATIENCE
        if missing or entrant.status == "left":
            gone[seat] = entrant.gone_since
    return min(gone, key=gone.__getitem__, default=None)


def is_behind(table: Table, team: Team) -> bool:
    standing = table.standing
    return standing.winner is team.other if standing.winner else standing.totals[team] < standing.totals[team.other]


def is_past_halfway(table: Table) -> bool:
    rules, standing = table.rules, table.standing
    return 2 * standing.played >= rules.deals if rules.deals else 2 * max(standing.NS, standing.EW) >= rules.target
