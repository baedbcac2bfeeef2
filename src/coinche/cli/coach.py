"""`coinche review` and `coinche advise`."""

import json
import locale
import os
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from coinche.cli.console import one_line, progress_bar, write
from coinche.cli.errors import UNREADABLE, fail, warn
from coinche.cli.files import AsJson, RecordFile, RulesOption, load_match, load_rules
from coinche.cli.scoreboard import describe_contract, describe_result
from coinche.game.cards import SUIT_NAMES
from coinche.game.seats import SEAT_NAMES, SEATS, Seat

if TYPE_CHECKING:
    from coinche.coach.advice import Advice, Offer
    from coinche.coach.review import Review
    from coinche.game.deal import Deal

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
    if deal is not None:
        if deal not in finished:
            fail(f"There is no finished deal {deal}: the record has {len(finished)}", UNREADABLE)
        finished = {deal: finished[deal]}
    if len(finished) > MAX_DEALS:
        fail(f"The record has {len(finished)} deals, and the limit is {MAX_DEALS}: pick one with --deal", UNREADABLE)

    from coinche.coach.summary import summarise

    reviews = dict(_review_all(finished))
    deals = [{"number": number, **each.to_json()} for number, each in reviews.items()]
    summary = summarise(deals)
    names = {seat: one_line(record.players.get(seat, "")).strip() or SEAT_NAMES[seat] for seat in SEATS}
    if as_json:
        lines = [json.dumps({"deals": deals, "summary": summary})]
    elif reviews:
        lines = [line for number, each in reviews.items() for line in _deal_report(number, each, names)]
        lines += _summary_report(summary, names)
    else:
        lines = ["The record has no finished deal to review."]
    write(sys.stdout, "\n".join(lines) + "\n")


def _review_all(deals: Mapping[int, "Deal"]) -> Iterator[tuple[int, "Review"]]:
    from concurrent.futures import ThreadPoolExecutor
    from operator import call

    from coinche.coach.review import assemble, judged_places, tasks
    from coinche.workers.cores import usable_cores

    # The solver releases the GIL, so threads use several cores and need only one copy of it in memory.
    with progress_bar() as progress, ThreadPoolExecutor(min(usable_cores(), 4)) as pool:
        bar = progress.add_task("actions", total=sum(len(judged_places(deal)) for deal in deals.values()))
        for number, deal in deals.items():
            steps = []
            for step in pool.map(call, tasks(deal)):
                steps.append(step)
                progress.advance(bar)
            yield number, assemble(deal, steps)


def _deal_report(number: int, reviewed: "Review", names: Mapping[Seat, str]) -> Iterator[str]:
    deal = reviewed.deal
    assert deal.result is not None
    scores = ", ".join(f"{team} {points}" for team, points in deal.result.scores.items())
    outcome = (
        f"{describe_contract(deal.contract)}, {describe_result(deal)}: {scores}" if deal.contract else "passed out"
    )
    yield f"Deal {number}: {outcome}"
    cards, remarks = 0, 0
    for place, step in enumerate(reviewed.steps):
        calling, judged = place < len(deal.calls), step.judgement
        when = "Auction" if calling else f"Trick {cards // 4 + 1}"
        cards += not calling and step.move.action != "declare"
        if judged is None or judged.verdict == "sound":
            continue
        remarks += 1
        start = f"  {when}, {names[step.move.seat]}, {step.move.action}:"
        if judged.better is None:
            yield f"{start} bad luck. With all hands open, {judged.open_best} was {judged.open_cost} better."
            continue
        open_handed = "" if judged.open_cost is None else f" (with all hands open, it lost {judged.open_cost})"
        cost = f"{judged.cost:.0f} ± {judged.error:.0f}"
        yield f"{start} {judged.verdict}. {judged.better} was {cost} better{open_handed}."
        if judged.reason:
            yield f"      {judged.reason}."
    yield "" if remarks else "  Nothing to fault.\n"


def _summary_report(summary: Mapping[str, Any], names: Mapping[Seat, str]) -> Iterator[str]:
    yield "Points lost a deal, on what each player could know:"
    for seat, player in summary["players"].items():
        yield f"  {names[seat]}: {player['lost_per_deal']:.0f}; mistakes: {player['mistakes']}"
        for moment in player["costliest"]:
            yield "      deal {deal}, {action} in place of {better}: {cost:.0f}".format(**moment)
    luck = ", ".join(f"{team} {points:+}" for team, points in summary["luck"].items())
    yield f"Luck of the cards, in points a deal over an even share: {luck}"


def advise(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your cards, as in JH 9H AH 7H AS 10S 8D 7C.")],
    auction: Annotated[
        str, typer.Option(metavar="CALLS", help='The calls before yours, as in "80S pass" or "Nord 80 pique".')
    ] = "",
    rules: RulesOption = "standard",
    as_json: AsJson = False,
) -> None:
    """Give each sensible contract's chance and score, for a hand."""
    house_rules = load_rules(rules)

    from coinche.coach import advice, questions

    question = partial(questions.ask, " ".join(hand), auction, house_rules)
    try:
        view = question("ask" if _speaks_french() else "usual")
    except ValueError as error:
        fail(str(error), UNREADABLE)
    try:
        question("ask")
    except ValueError:
        warn("C was read as clubs. For cœur, write ♥")
    given = advice.advise(view)
    write(sys.stdout, (json.dumps(given.to_json()) if as_json else "\n".join(_advice_report(given))) + "\n")


def _speaks_french() -> bool:
    # Windows sets none of these variables, and names its locale as in French_France.
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return (next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)).lower().startswith(("fr_", "french"))


def _advice_report(advice: "Advice") -> Iterator[str]:
    view = advice.view
    # The suits are named, because a C would not show a French reader whether theirs was read as meant.
    held = {name: [card.rank for card in view.hand if card.suit == suit] for suit, name in SUIT_NAMES.items()}
    suits = ", ".join(f"{' '.join(reversed(ranks))} of {name}" for name, ranks in held.items() if ranks)
    yield f"{SEAT_NAMES[view.seat]} holds {' '.join(view.hand)}"
    yield f"  ({suits})"
    if view.calls:
        yield f"After {' '.join(map(repr, view.calls))}"
    if view.contract and advice.standing:
        yield f"As it stands, {describe_contract(view.contract)} is made {advice.standing.chance:.0%} of the time."
    if advice.offers:
        yield f"\n{'Contract':12}{'Made':>5}{'Your score':>12}{'Less theirs':>13}"
        yield from map(_offer_row, advice.offers)
    yield f"\nCustom says {advice.custom.action}: {advice.custom.reason}."


def _offer_row(offer: "Offer") -> str:
    return f"{offer.bid:12}{offer.chance:5.0%}{offer.score:12}{offer.margin:+13}"
