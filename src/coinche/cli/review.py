"""`coinche review`."""

import json
import sys
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from coinche.cli.console import one_line, progress_bar, write
from coinche.cli.errors import UNREADABLE, fail
from coinche.cli.files import AsJson, RecordFile, load_match
from coinche.cli.scoreboard import describe_contract, describe_result
from coinche.coach.explanations import EXPLANATIONS
from coinche.coach.litiges import Held, held_in
from coinche.game.seats import SEAT_NAMES, SEATS, Seat

if TYPE_CHECKING:
    from coinche.coach.review import Review
    from coinche.coach.verdicts import Judgement
    from coinche.game.deal import Deal
    from coinche.records.record import Record

MAX_DEALS = 200
"""The most that one run reviews. So many take about 10 minutes."""


def review(
    file: RecordFile,
    deal: Annotated[int | None, typer.Option(metavar="N", min=1, help="Review this deal alone.")] = None,
    as_json: AsJson = False,
) -> None:
    """Tell the mistakes in a record from its bad luck."""
    record, match = load_match(file)
    finished = {number: each for number, each in enumerate(match.deals, 1) if each.result}
    held = dict(enumerate(held_in(match.rules, (each.result for each in match.deals if each.result)), 1))
    if deal is not None:
        if deal not in finished:
            fail(f"There is no finished deal {deal}: the record has {len(finished)}", UNREADABLE)
        finished = {deal: finished[deal]}
    if len(finished) > MAX_DEALS:
        fail(f"The record has {len(finished)} deals, and the limit is {MAX_DEALS}: pick one with --deal", UNREADABLE)

    from coinche.coach.summary import summarise

    reviews = dict(_review_all(finished, held, record))
    deals = [{"number": number, **each.to_json()} for number, each in reviews.items()]
    if match.rules.turns_a_card:
        deals = [each | held[each["number"]]._asdict() for each in deals]
    summary = summarise(deals)
    names = {seat: one_line(record.players.get(seat, "")).strip() or SEAT_NAMES[seat] for seat in SEATS}
    if as_json:
        lines = [json.dumps({"deals": deals, "summary": summary})]
    elif reviews:
        lines = [line for number, each in reviews.items() for line in _deal_report(number, each, held[number], names)]
        lines += _summary_report(summary, names)
    else:
        lines = ["The record has no finished deal to review."]
    write(sys.stdout, "\n".join(lines) + "\n")


def _review_all(
    deals: Mapping[int, "Deal"], held: Mapping[int, Held], record: "Record"
) -> Iterator[tuple[int, "Review"]]:
    from concurrent.futures import ThreadPoolExecutor
    from operator import call

    from coinche.coach.review import assemble, judged_places, tasks
    from coinche.workers.cores import usable_cores

    # The solver releases the GIL, so threads use several cores and need only one copy of it in memory.
    with progress_bar() as progress, ThreadPoolExecutor(min(usable_cores(), 4)) as pool:
        bar = progress.add_task("actions", total=sum(len(judged_places(deal)) for deal in deals.values()))
        for number, deal in deals.items():
            steps, agreements = [], record.deals[number - 1].agreements
            for step in pool.map(call, tasks(deal, held=held[number].at_stake, agreements=agreements)):
                steps.append(step)
                progress.advance(bar)
            yield number, assemble(deal, steps)


def _deal_report(number: int, reviewed: "Review", held: Held, names: Mapping[Seat, str]) -> Iterator[str]:
    deal = reviewed.deal
    assert deal.result is not None
    scores = ", ".join(f"{team} {points}" for team, points in deal.result.scores.items())
    outcome = (
        f"{describe_contract(deal.contract)}, {describe_result(deal)}: {scores}" if deal.contract else "passed out"
    )
    released = "".join(f"; {team} get the {points} held" for team, points in held.released.items())
    turned = f" ({deal.turned} turned)" if deal.turned else ""
    yield f"Deal {number}{turned}: {outcome}{released}"
    cards, remarks = 0, 0
    for place, step in enumerate(reviewed.steps):
        calling, judged = place < len(deal.calls), step.judgement
        when = _calling_stage(deal, place) if calling else f"Trick {cards // 4 + 1}"
        cards += not calling and step.move.action != "declare"
        if judged and (judged.verdict != "sound" or judged.remark):
            remarks += 1
            yield f"  {when}, {names[step.move.seat]}, {step.move.action}: {_verdict(judged)}"
            yield from (f"      {line}" for line in _reasons(judged))
    yield "" if remarks else "  Nothing to fault.\n"


def _verdict(judged: "Judgement") -> str:
    if judged.verdict == "sound":
        return "sound."
    if judged.better is None:
        return f"bad luck. With all hands open, {judged.open_best} was {judged.open_cost} points better."
    open_handed = "" if judged.open_cost is None else f" (with all hands open, it lost {judged.open_cost})"
    return f"{judged.verdict}. {judged.better} was {judged.cost:.0f} ± {judged.error:.0f} points better{open_handed}."


def _reasons(judged: "Judgement") -> Iterator[str]:
    yield from (f"{each}." for each in (judged.reason, judged.also, judged.stakes, judged.luck) if each)
    if judged.remark:
        yield f"Custom: {judged.remark}."
    if judged.principle:
        yield f"Principle: {EXPLANATIONS[f'principle_{judged.principle}']}."
    if line := judged.line:
        outcome = "a litige" if line.ends.litige else "made" if line.ends.made else "failed"
        gain = f"{line.gain} points better" if line.gain > 0 else "no better"
        yield f"On this deal {judged.better} does {gain}. Takers' trick points: {line.ends.points}, {outcome}:"
        yield "  " + " ".join(map(repr, line.moves))


def _calling_stage(deal: "Deal", place: int) -> str:
    if not deal.turned:
        return "Auction"
    return "Second round" if deal.rewound(place).public_view().taking().second_round else "First round"


def _summary_report(summary: Mapping[str, Any], names: Mapping[Seat, str]) -> Iterator[str]:
    yield "Points lost a deal, on what each player could know:"
    for seat, player in summary["players"].items():
        yield f"  {names[seat]}: {player['lost_per_deal']:.0f}; mistakes: {player['mistakes']}"
        for moment in player["costliest"]:
            yield "      deal {deal}, {action} in place of {better}: {cost:.0f} points".format(**moment)
    luck = ", ".join(f"{team} {points:+}" for team, points in summary["luck"].items())
    yield f"Luck of the cards, in points a deal over an even share: {luck}"
