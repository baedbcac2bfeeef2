"""`coinche advise`."""

import json
import locale
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from coinche.cli.console import write
from coinche.cli.errors import UNREADABLE, fail, warn
from coinche.cli.files import AsJson, RulesOption, load_rules
from coinche.cli.scoreboard import describe_contract
from coinche.game.cards import SUIT_NAMES
from coinche.game.seats import SEAT_NAMES

if TYPE_CHECKING:
    from coinche.coach.advice import Advice, Offer
    from coinche.coach.take_advice import Take, TakeAdvice
    from coinche.game.view import View

_FLAGS = {"no_turned_card": " (give --turned CARD)", "turned_in_coinche": " (give --rules belote)"}
_PLACES = ("first to speak", "second to speak", "third to speak", "the dealer")


def advise(
    hand: Annotated[list[str], typer.Argument(metavar="HAND", help="Your cards, as in JH 9H AH 7H AS 10S 8D 7C.")],
    auction: Annotated[
        str, typer.Option(metavar="CALLS", help='The calls before yours, as in "80S pass" or "Nord 80 pique".')
    ] = "",
    rules: RulesOption = "standard",
    turned: Annotated[str, typer.Option(metavar="CARD", help="The turned card, with --rules belote.")] = "",
    place: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=4, help="In Belote: 1 speaks first, and 4 is the dealer.")
    ] = None,
    round_: Annotated[
        int | None, typer.Option("--round", metavar="N", min=1, max=2, help="In Belote: the round, 1 or 2.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Give the chance and score of each sensible bid or take."""
    house_rules = load_rules(rules)

    from coinche.coach import advice, questions, take_advice

    question = partial(
        questions.ask, " ".join(hand), auction, house_rules, turned=turned, when=questions.Turn(place, round_)
    )
    try:
        view = question("ask" if _speaks_french() else "usual")
    except questions.BadQuestion as error:
        fail(f"{error}{_FLAGS.get(error.code, '')}", UNREADABLE)
    except ValueError as error:
        fail(str(error), UNREADABLE)
    try:
        question("ask")
    except ValueError:
        warn("C was read as clubs. For cœur, write ♥")
    given = take_advice.advise_take(view) if view.turned else advice.advise(view)
    report = _take_report(given) if isinstance(given, take_advice.TakeAdvice) else _advice_report(given)
    write(sys.stdout, (json.dumps(given.to_json()) if as_json else "\n".join(report)) + "\n")


def _speaks_french() -> bool:
    # Windows sets none of these variables, and names its locale as in French_France.
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return (next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)).lower().startswith(("fr_", "french"))


def _holding(view: "View") -> Iterator[str]:
    # The suits are named, because a C would not show a French reader whether theirs was read as meant.
    held = {name: [card.rank for card in view.hand if card.suit == suit] for suit, name in SUIT_NAMES.items()}
    suits = ", ".join(f"{' '.join(reversed(ranks))} of {name}" for name, ranks in held.items() if ranks)
    yield f"{SEAT_NAMES[view.seat]} holds {' '.join(view.hand)}"
    yield f"  ({suits})"


def _so_far(advice: "Advice") -> Iterator[str]:
    view = advice.view
    if view.calls:
        yield f"After {' '.join(map(repr, view.calls))}"
    if view.contract and advice.standing:
        yield f"As it stands, {describe_contract(view.contract)} is made {advice.standing.chance:.0%} of the time."


def _advice_report(advice: "Advice") -> Iterator[str]:
    yield from _holding(advice.view)
    yield from _so_far(advice)
    if advice.offers:
        yield f"\n{'Contract':12}{'Made':>5}{'Your score':>12}{'Less theirs':>13}"
        yield from map(_offer_row, advice.offers)
    yield f"\nCustom says {advice.custom.action}: {advice.custom.reason}."


def _offer_row(offer: "Offer") -> str:
    return f"{offer.bid:12}{offer.chance:5.0%}{offer.score:12}{offer.margin:+13}"


def _take_report(advice: "TakeAdvice") -> Iterator[str]:
    turned = advice.view.turned
    assert turned is not None
    yield from _holding(advice.view)
    yield f"The turned card is {turned} ({turned.rank} of {SUIT_NAMES[turned.suit]})"
    yield f"You are {_PLACES[advice.place - 1]}, in the {('first', 'second')[advice.round - 1]} round"
    yield from _so_far(advice)
    yield f"\n{'Take':12}{'Made':>5}{'Your score':>12}{'Less theirs':>13}{'Against passing':>17}"
    yield from map(_take_row, advice.offers)
    yield f"\nThe coach says {advice.advised.action}: {advice.advised.reason}."


def _take_row(take: "Take") -> str:
    return _offer_row(take) + ("-" if take.gain is None else f"{take.gain:+} ± {take.error}").rjust(17)
