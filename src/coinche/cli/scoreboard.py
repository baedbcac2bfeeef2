"""A match's scoreboard: its deals and their scores, for a person and for a program."""

from collections.abc import Iterator, Mapping
from typing import Any

from coinche.cli.console import one_line
from coinche.game.actions import CAPOT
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

    def held(points: int) -> dict[str, int]:
        return {"held": points} if match.rules.turns_a_card else {}

    deals = [{"made": result.made, "scores": result.scores, **held(result.held)} for result in results]
    return {"deals": deals, "totals": match.totals, **held(match.held), "winner": match.winner}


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
        outcome = describe_result(deal)
        if deal.result:
            if standing.held and deal.result.winner:
                outcome += f", and {deal.result.winner} get the {standing.held} held"
            standing = standing.after(match.rules, deal.result)
            figures = (*deal.result.scores.values(), *standing.totals.values())
        yield tuple(map(str, (number, deal.dealer, describe_contract(deal.contract), outcome, *figures)))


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
    if result.held:
        return f"litige, {result.held} held"
    verdict = "made" if result.made else "failed"
    counted = result.contract.bid.height < CAPOT
    return f"{verdict} with {total(result.count)[result.contract.takers]}" if counted else verdict


def _outcome(match: Match) -> str:
    totals = match.totals
    if match.winner:
        return f"{match.winner} win, {totals[match.winner]} to {totals[match.winner.other]}."
    held = f", {match.held} held" if match.held else ""
    played = sum(bool(deal.result and deal.result.contract) for deal in match.deals)
    aim = f"after {played} of {match.rules.deals} deals" if match.rules.deals else f"playing to {match.rules.target}"
    return f"No winner yet: NS {totals[Team.NS]}, EW {totals[Team.EW]}{held}, {aim}."
