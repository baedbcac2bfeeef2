"""A parcel: one ended match of a person and three bots, as a browser that played it brings it to a server.

It holds no hand and no score. The server deals again from the secrets, and replays every step.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, ClassVar

from pydantic import BaseModel, BeforeValidator, Field, StrictInt

from coinche.access.tokens import digest, new_secret
from coinche.game.agreements import Agreement
from coinche.game.match import following_deal
from coinche.game.options import Value
from coinche.game.proof import ENTROPY_PATTERN, draws_from
from coinche.game.refusals import IllegalAction, Refusal, excerpt
from coinche.game.seats import Seat
from coinche.tables import partner_cards
from coinche.tables.commands.take_backs import withdrawable
from coinche.tables.deals import BotReason
from coinche.tables.errors import NotFound
from coinche.tables.events import Abandoned, Acted, Agreed, Dealt, Event, Hinted, Opened, Withdrawn, after
from coinche.tables.sitters import Bot
from coinche.tables.state import Table

Secret = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Word = Annotated[str, Field(pattern=r"^[A-Za-z0-9_/ ]{1,40}$")]
Number = Annotated[StrictInt, Field(ge=-1_000_000, le=1_000_000)]
HINT, TAKE_BACK = "hint", "take_back"


class BadParcel(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "parcel_illegal": "This match does not replay: step {step} of deal {deal}, “{text}”, is not allowed",
        "parcel_unfinished": "This match does not replay: deal {deal} is not finished",
        "parcel_overlong": "This match does not replay: it was over before deal {deal}",
        "parcel_too_long": "A match that was played offline can join a history with at most {deals} deals, "
        "{steps} steps and {limit} take-backs",
        "parcel_bots": "A match that was played offline has one person, and three bots of known levels",
    }


def _at_most(entries: int) -> BeforeValidator:
    """Pydantic's own limit comes after it has noted every bad entry, which in a large parcel takes seconds."""

    def check(value: object) -> object:
        if isinstance(value, dict) and len(value) > entries:
            raise ValueError(f"It has at most {entries} entries")
        return value

    return BeforeValidator(check)


class ParcelReason(BaseModel):
    code: Word
    params: Annotated[dict[Word, Annotated[str, Field(pattern=r"^[ -~]{0,60}$")] | Number], _at_most(8)]


class ParcelStep(BaseModel):
    seat: Seat
    action: Word
    """An action of the deal, `hint` or `take_back`."""
    reason: ParcelReason | None = None
    """Only a bot gives one."""


class ParcelDeal(BaseModel):
    secret: Secret
    entropy: Annotated[str, Field(pattern=ENTROPY_PATTERN)] | None
    shuffled: bool
    agreement: Agreement
    steps: list[ParcelStep] = Field(fail_fast=True)


class Parcel(BaseModel):
    key: Secret
    """The same each time that this match is packed, and known only to its browser."""
    rules: Annotated[dict[str, Value], _at_most(200)]
    rules_name: str | None
    seat: Seat
    bots: Annotated[dict[Seat, Word], _at_most(len(Seat))]
    ended_at: float = Field(allow_inf_nan=False)
    deals: list[ParcelDeal] = Field(min_length=1, fail_fast=True)
    """Those that were finished. If nobody has won after the last, the match was abandoned."""


def pack(events: Sequence[Event], match: int) -> Parcel:
    """From a table's whole log. A match that has not ended, or that ended in its first deal, makes no parcel."""
    assert isinstance(events[0], Opened)
    table = events[0].table()
    deals: list[ParcelDeal] = []
    steps: list[ParcelStep] = []
    for event in events[1:]:
        before, table = table, after(table, [event])
        if table.match != match:
            continue
        if before.turn and (step := _step_of(event)):
            steps.append(step)
        if before.turn and not (table.turn or table.abandoned) and len(table.people) == 1:
            deals.append(_deal_of(table, steps))
            steps = []
        if table.phase == "over":
            break
    if (table.match, table.phase, len(table.people)) != (match, "over", 1) or not deals:
        raise NotFound("no_such_match")
    return Parcel(
        key=digest("parcel", events[0].host_token, str(match)),
        rules=table.rules.options(),
        rules_name=table.rules_name,
        seat=next(iter(table.people)),
        bots={seat: sitter.level for seat, sitter in table.seats.items() if isinstance(sitter, Bot)},
        ended_at=event.at,
        deals=deals,
    )


def _step_of(event: Event) -> ParcelStep | None:
    match event:
        case Acted(seat=seat, action=action, reason=why):
            reason = ParcelReason(code=why.code, params=dict(why.params)) if why else None
            return ParcelStep(seat=seat, action=action, reason=reason)
        case Hinted(seat=seat):
            return ParcelStep(seat=seat, action=HINT)
        case Withdrawn(seat=seat):
            return ParcelStep(seat=seat, action=TAKE_BACK)
    return None


def _deal_of(table: Table, steps: list[ParcelStep]) -> ParcelDeal:
    (seat,), played = table.people, table.current
    assert played and played.proof and played.proof.secret
    secret, entropy, shuffled = played.proof.secret, played.proof.entropy.get(seat), played.proof.shuffled
    return ParcelDeal(
        secret=secret, entropy=entropy, shuffled=shuffled, agreement=played.agreements.of(seat), steps=steps
    )


def unpack(table: Table, parcel: Parcel, at: float) -> Iterator[tuple[Table, Event, Table]]:
    """Each event of the match, between the tables before and after it. `table` is seated, and has the first secret."""
    secrets = [*(deal.secret for deal in parcel.deals[1:]), new_secret()]
    for number, (deal, next_secret) in enumerate(zip(parcel.deals, secrets, strict=True), 1):
        if table.phase == "over":
            raise BadParcel("parcel_overlong", deal=number)
        for event in _dealing(table, parcel.seat, deal, next_secret, at):
            yield table, event, (table := after(table, [event]))
        for place, step in enumerate(deal.steps, 1):
            if not (allowed := _event_of(table, step, at)):
                raise BadParcel("parcel_illegal", deal=number, step=place, text=excerpt(f"{step.seat}:{step.action}"))
            yield table, allowed, (table := after(table, [allowed]))
        if table.turn:
            raise BadParcel("parcel_unfinished", deal=number)
    if table.phase != "over":
        abandoned = Abandoned(at=at, by=parcel.seat)
        yield table, abandoned, after(table, [abandoned])


def _dealing(table: Table, seat: Seat, deal: ParcelDeal, next_secret: str, at: float) -> Iterator[Event]:
    if deal.agreement != partner_cards.wanted(table).of(seat):
        yield Agreed(at=at, seat=seat, agreement=deal.agreement)
    yield Acted(at=at, seat=seat, action="ready", entropy=deal.entropy)
    draws = draws_from(deal.secret, {seat: deal.entropy or ""})
    try:
        dealt = following_deal(table.rules, table.deal, draws, deal.shuffled)
    except IllegalAction:
        text = "shuffle" if deal.shuffled else "keep"
        raise BadParcel("parcel_illegal", deal=table.deal_number + 1, step=0, text=text) from None
    hands, stock = {each: " ".join(hand) for each, hand in dealt.hands.items()}, " ".join(dealt.stock)
    yield Dealt(at=at, dealer=dealt.dealer, hands=hands, stock=stock, shuffled=deal.shuffled, next_secret=next_secret)


def _event_of(table: Table, step: ParcelStep, at: float) -> Event | None:
    """None if the table would have refused the step."""
    seat = step.seat
    if not table.turn:
        return None
    if step.action == HINT:
        return Hinted(at=at, seat=seat) if table.turn is seat and seat in table.people else None
    if step.action == TAKE_BACK:
        kept = withdrawable(table, seat)
        return None if kept is None else Withdrawn(at=at, seat=seat, kept=kept)
    reason = BotReason(step.reason.code, step.reason.params) if step.reason else None
    return Acted(at=at, seat=seat, action=step.action, reason=reason) if step.action in table.legal(seat) else None
