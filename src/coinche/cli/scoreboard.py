"""A match's scoreboard: its deals and their scores, for a person and for a program."""

from collections.abc import Iterator, Mapping
from typing import Any

from coinche.cli.console import one_line
from coinche.game.contract import Contract
from coinche.game.deal import Deal
from coinche.game.match import Match
from coinche.game.scoring import total
from coinche.game.seats import SEAT_NAMES, SEATS, TEAMS, Seat, Team
from coinche.game.standing import Standing
from coinche.records.rules_file import describe_rules

_HEADINGS = ("Deal", "Dealer", "Contract", "Result", "NS", "EW", "Total NS", "Total EW")
_WORDS = range(1, 4)
"""The columns that hold words, and so are aligned to the left."""


def summary(match: Match) -> dict[str, Any]:
    results = [deal.result for deal in match.deals if deal.result]
    deals = [{"made": result.made, "scores": result.scores} for result in results]
    return {"deals": deals, "totals": match.totals, "winner": match.winner}


def scoreboard(match: Match, players: Mapping[Seat, str]) -> str:
    # Names stay out of the table, because wide or right-to-left letters would break its columns.
    sides = [f"{team}: {_side(team, players)}" for team in TEAMS]
    rows = [_HEADINGS, *_rows(match)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = [
        "  ".join(
            cell.ljust(widths[n]) if n in _WORDS else cell.rjust(widths[n]) for n, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]
    return "\n".join([*sides, f"Rules: {describe_rules(match.rules)}", "", *table, "", _outcome(match)])


def _side(team: Team, players: Mapping[Seat, str]) -> str:
    return " and ".join(one_line(players.get(seat, "")).strip() or SEAT_NAMES[seat] for seat in SEATS if seat in team)


def _rows(match: Match) -> Iterator[tuple[str, ...]]:
    standing = Standing()
    for number, deal in enumerate(match.deals, 1):
        figures: tuple[object, ...] = ("",) * 4
        if deal.result:
            standing = standing.after(match.rules, deal.result)
            figures = (*deal.result.scores.values(), *standing.totals.values())
        yield tuple(map(str, (number, deal.dealer, describe_contract(deal.contract), describe_result(deal), *figures)))


def describe_contract(contract: Contract | None) -> str:
    if contract is None:
        return "-"
    doubled = ", surcoinched" if contract.surcoinched else ", coinched" if contract.coinched else ""
    return f"{contract.bid} by {contract.taker}{doubled}"


def describe_result(deal: Deal) -> str:
    result = deal.result
    if result is None:
        return "unfinished"
    if result.contract is None:
        return "passed out"
    verdict = "made" if result.made else "failed"
    return f"{verdict} with {total(result.count)[result.contract.takers]}" if result.needed else verdict


def _outcome(match: Match) -> str:
    totals = match.totals
    if match.winner:
        return f"{match.winner} win, {totals[match.winner]} to {totals[match.winner.other]}."
    return f"No winner yet: NS {totals[Team.NS]}, EW {totals[Team.EW]}, playing to {match.rules.target}."
