"""`coinche score`."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Literal

import typer

from coinche.cli.console import write
from coinche.cli.errors import CHECK_FAILED, UNREADABLE, fail
from coinche.cli.files import AsJson, RulesOption, load_rules
from coinche.game import entries
from coinche.game.actions import TAKE
from coinche.game.cards import TRICK_POINTS
from coinche.game.refusals import Refusal, excerpt
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE, Line, Result, total
from coinche.game.seats import Team
from coinche.records.spelling import BARE_TAKE, BadSpelling, meanings, scan_action, seat_named
from coinche.records.text import fold

_LINES = {
    "cards": "Card points",
    "sweep_bonus": "Every trick",
    "announcements": "Announcements",
    "announcements_forfeited": "The losers' announcements",
    "belote": "Belote",
    "belote_forfeited": "The losers' belote",
    "tricks": "Card points",
    "tricks_rounded": "Card points, rounded",
    "sweep": "Every trick",
    "pack": "All the card points",
    "failed_capot": "Failed capot",
    "stake": "Contract",
    "stake_doubled": "Coinche, on the contract",
    "total_doubled": "Coinche, on the total",
    "cards_doubled": "Coinche, on the points",
    "belote_doubled": "Coinche, on the belote",
}
_VERDICTS = {
    "made": "Made",
    "litige": "Litige: the takers' {held} points are held for the winner of the next deal",
    "short": "Failed: the takers needed {needed}",
    "outscored": "Failed: the takers did not count more than the defenders",
    "no_trick": "Failed: the takers won no trick",
    "trick_lost": "Failed: a trick was lost",
}
_US_AND_THEM = meanings({"NS": "nous us we ما", "EW": "eux elles them they آنها اونا"})
_CAPOT = fold("capot capo کاپو کاپوت").split()
_SWEEP = "--sweep TEAM or --sweep none"
_ANSWERS = {"sweep_unknown": _SWEEP, "capot_unknown": _SWEEP, "alone_unknown": "--alone or --not-alone"}


def score(
    context: typer.Context,
    takers: Annotated[str, typer.Argument(metavar="TAKERS", help="NS or EW; or nous or eux, for those.")],
    bid: Annotated[
        str | None, typer.Argument(metavar="BID", help="As in 90, 90H or capot. In Belote: take, a suit, or nothing.")
    ] = None,
    points: Annotated[str | None, typer.Argument(metavar="POINTS", help="The takers' card points, of 162.")] = None,
    defenders: Annotated[str | None, typer.Option(metavar="POINTS", help="Or the defenders' card points.")] = None,
    coinche: Annotated[bool, typer.Option("--coinche", help="The contract was coinched.")] = False,
    surcoinche: Annotated[bool, typer.Option("--surcoinche", help="It was surcoinched.")] = False,
    belote: Annotated[list[str] | None, typer.Option(metavar="TEAM", help="Once for each belote.")] = None,
    announced: Annotated[
        list[str] | None, typer.Option(metavar="TEAM=POINTS", help="Announcements that scored.")
    ] = None,
    sweep: Annotated[str | None, typer.Option(metavar="TEAM", help="Who won every trick, or none.")] = None,
    alone: Annotated[
        bool | None, typer.Option("--alone/--not-alone", help="A générale's bidder won every trick personally.")
    ] = None,
    rules: RulesOption = "standard",
    as_json: AsJson = False,
) -> None:
    """Score one deal played with real cards."""
    from coinche.records.calls import SWEEP_COUNTS, bid_meant

    source = context.get_parameter_source("rules")
    assumed = source is not None and source.name == "DEFAULT" and _take(bid) is not None
    house_rules = load_rules("belote" if assumed else rules)
    try:
        side = _team(takers)
        (contract, *doubles), points = _contract_and_points(house_rules, bid, points)
        swept = None if sweep is None else _sweeper(sweep)
        belotes = {str(team): BELOTE * count for team, count in Counter(map(_team, belote or ())).items()}
        announcements = sum(map(_announcement, announced or ()), Counter[str]())
        given = ((side, points), (side.other, defenders))
        counted = {str(team): _points(text) for team, text in given if text is not None}
    except ValueError as error:
        fail(str(error), UNREADABLE)
    for team, count in counted.items():
        if count in SWEEP_COUNTS and swept in (None, team):
            counted[team], swept = TRICK_POINTS, Team(team)
    try:
        result = entries.score(
            house_rules,
            side,
            bid_meant(contract, house_rules),
            counted,
            coinched=coinche or "coinche" in doubles,
            surcoinched=surcoinche or "surcoinche" in doubles,
            swept=swept,
            alone=alone,
            belotes=belotes,
            announcements=announcements,
        )
    except Refusal as refusal:
        answer = f" (give {_ANSWERS[refusal.code]})" if refusal.code in _ANSWERS else ""
        fail(f"{refusal}{answer}", UNREADABLE if refusal.code == "not_a_contract" else CHECK_FAILED)
    sides = ("Us", "Them") if _us_or_them(takers) else ("NS", "EW")
    if as_json:
        write(sys.stdout, json.dumps(_as_json(result)) + "\n")
    else:
        heading = ["Classic Belote, as with --rules belote.\n"] if assumed else []
        write(sys.stdout, "\n".join([*heading, *_working(result, sides)]) + "\n")


def _us_or_them(text: str) -> str | None:
    return _US_AND_THEM.get(fold(text[:100]).replace(" ", ""))


def _team(text: str) -> Team:
    """The team that is named by its two seats, in letters or words: NS, e/o, nord-sud. "We" are North and South."""
    if named := _us_or_them(text):
        return Team(named)
    words = re.findall(r"[^\W\d_]+", fold(text[:100]))
    seats = {seat_named(word) for word in (words if len(words) > 1 else "".join(words))}
    return Team(next((team for team in Team if set(team) == seats), text))


def _sweeper(text: str) -> Team | Literal[False]:
    if fold(text) in ("none", "no", "aucun", "non", "personne", "هیچ", "نه"):
        return False
    try:
        return _team(text)
    except ValueError:
        raise ValueError(f"--sweep takes NS, EW or none, not “{excerpt(text)}”") from None


def _contract_and_points(rules: Rules, first: str | None, second: str | None) -> tuple[list[str], str | None]:
    """The calls that made the contract, and the takers' points, from the two words after the takers."""
    from coinche.records.calls import SWEEP_COUNTS

    if not rules.turns_a_card:
        if first is None:
            raise ValueError("The bid is missing: give one such as 90, 90H or capot, or --rules belote")
        if _take(first):
            raise ValueError(
                f"“{excerpt(first)}” is a take of Belote, and these rules are Coinche's: "
                "give a bid such as 90H, or --rules belote"
            )
        return _bid(first), second
    if take := _take(first):
        points = second
    elif first is None or (_is_count(first) and (second is None or (take := _take(second)))):
        points = first
    else:
        raise entries.ImpossibleEntry("not_a_take", text=excerpt(first))
    # Nobody bids a capot in Belote, so the word says how the deal went.
    return [take or BARE_TAKE], str(SWEEP_COUNTS[0]) if points and fold(points[:100]) in _CAPOT else points


def _take(text: str | None) -> str | None:
    """The take that is meant by a verb, a strain or both: "prise", "cœur", "takeH"."""
    words = fold((text or "")[:100])
    for phrase in (words, f"{BARE_TAKE} {words}") if words else ():
        with suppress(BadSpelling):
            if (action := scan_action(phrase).english).startswith(BARE_TAKE):
                return action
    return None


def _is_count(text: str) -> bool:
    return (word := fold(text[:100])).isdecimal() or word in _CAPOT


def _bid(text: str) -> list[str]:
    """The bid, then any coinche and surcoinche, as in "100 cœur coinché". Which suit it is changes no score."""
    from coinche.records.calls import scan_calls

    with suppress(BadSpelling):
        said = scan_calls(text, strain_needed=False)
        calls = [each.call.english for each in said]
        if calls and set(calls[1:]) <= {"coinche", "surcoinche"} and not any(each.seat for each in said):
            return calls
    raise entries.ImpossibleEntry("not_a_contract", text=excerpt(text))


def _points(text: str) -> int:
    """Typer's own numbers would refuse Persian digits."""
    try:
        return int(fold(text[:100]))
    except ValueError:
        raise ValueError(f"The card points must be a whole number, not “{excerpt(text)}”") from None


def _announcement(text: str) -> Counter[str]:
    if not (found := re.fullmatch(r"(\D+?) ?[=: ] ?([0-9]{1,6})", fold(text[:100]))):
        raise ValueError(f"“{excerpt(text)}” is not a team and its points, as in NS=50")
    return Counter({_team(found[1]): int(found[2])})


def _as_json(result: Result) -> dict[str, Any]:
    count, marks = ([line._asdict() for line in lines] for lines in (result.count, result.marks))
    shown = {"made": result.made, "scores": result.scores, "verdict": result.verdict, "count": count, "marks": marks}
    return shown | ({"held": result.held} if _is_take(result) else {})


def _is_take(result: Result) -> bool:
    return result.contract is not None and result.contract.bid.height == TAKE


def _working(result: Result, sides: tuple[str, str]) -> Iterator[str]:
    def row(label: str, ns: object, ew: object) -> str:
        return f"{label:28}{ns:>6}{ew:>6}"

    def added(lines: tuple[Line, ...], name: str) -> Iterator[str]:
        yield from (row(f"  {_LINES[line.code]}", line.NS, line.EW) for line in lines)
        yield row(name, *total(lines).values())

    yield row("", *sides)
    if result.needed or _is_take(result):
        yield from added(result.count, "Count")
    yield f"\n{_VERDICTS[result.verdict].format(needed=result.needed, held=result.held)}.\n"
    yield from added(result.marks, "Score")
    if result.contract and result.held:
        yield row("Held", *(result.held * (team is result.contract.takers) for team in Team))
