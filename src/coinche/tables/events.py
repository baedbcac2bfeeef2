"""Everything that can happen at a table, and what each event does to it.

Events are stored. Add kinds, and fields with defaults; any other change needs a step in `upgrades.py`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from coinche.game.actions import Bid
from coinche.game.agreements import Agreement
from coinche.game.deal import Deal
from coinche.game.proof import Proof, commit_to
from coinche.game.seats import Seat
from coinche.game.standing import Standing
from coinche.tables import partner_cards
from coinche.tables.formats import FullMatch, StoredFormat
from coinche.tables.state import (
    Bot,
    BotReason,
    ChatLine,
    Leaver,
    Notice,
    NoticeKind,
    PartnerCard,
    Person,
    Settings,
    Table,
    TableDeal,
    Transfer,
    Withdrawal,
)
from coinche.tables.stored import StoredRules
from coinche.tables.upgrades import upgrade_opening

KEPT_NOTICES = 8
KEPT_CHAT = 20


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    at: float

    def apply(self, table: Table) -> Table:
        """The table after this event. The caller has already raised `table.version` to this event's."""
        raise NotImplementedError


def _change_person(table: Table, seat: Seat, **changes: Any) -> Table:
    return replace(table, seats={**table.seats, seat: replace(table.people[seat], **changes)})


def _add_notice(table: Table, kind: NoticeKind, seat: Seat, name: str | None) -> Table:
    return replace(table, notices=(*table.notices, Notice(table.version, kind, seat, name))[-KEPT_NOTICES:])


def _change_hands(table: Table, *seats: Seat) -> Table:
    """Note that these seats have new sitters, or none. They are no longer kept for anyone who left them."""
    return replace(
        table,
        seat_versions={**table.seat_versions, **dict.fromkeys(seats, table.version)},
        leavers={seat: leaver for seat, leaver in table.leavers.items() if seat not in seats},
    )


def _seat_host(table: Table) -> Table:
    return replace(table, host_away_since=None, unseated_host_away_since=None)


def _restart_turn(table: Table, now: float) -> Table:
    """After a new deal or a take-back, every request made before it is stale, and the clock starts again."""
    version = table.version
    return replace(table, move_version=version, bid_version=version, own_move_version=version, waiting_since=now)


def _begin_deal(table: Table, now: float, deal: Deal, proof: Proof | None) -> Table:
    """If the match is over, this deal begins the rematch."""
    serial = table.serial + 1
    if table.phase == "over":
        table = replace(table, match=table.match + 1, standing=Standing(), released={}, current=None, abandoned=False)
    people = {seat: replace(person, ready=False, entropy=None) for seat, person in table.people.items()}
    return replace(
        _restart_turn(table, now),
        seats={**table.seats, **people},
        current=TableDeal(table.deal_number + 1, serial, deal, proof, agreements=partner_cards.wanted(table)),
        previous=table.current,
        shuffle=None,
    )


class Opened(Event):
    type: Literal["opened"] = "opened"
    id: str
    rules: StoredRules
    settings: Settings
    code: str
    code_expires: float
    host_token: str
    secret: str
    format: StoredFormat = FullMatch()
    rules_name: str | None = None

    _upgrade = model_validator(mode="before")(upgrade_opening)

    def table(self) -> Table:
        opening = self.id, self.rules, self.settings, self.code, self.code_expires, self.host_token, self.secret
        return Table(*opening, self.format, rules_name=self.rules_name)


class Configured(Event):
    type: Literal["configured"] = "configured"
    settings: Settings
    level: str | None = None
    """If given, the new level of every seated bot."""

    def apply(self, table: Table) -> Table:
        bots = {seat: Bot(self.level) for seat in table.seats if self.level and seat not in table.people}
        since = table.waiting_since if self.settings.clock == table.settings.clock else self.at
        return replace(table, settings=self.settings, seats={**table.seats, **bots}, waiting_since=since)


class Seated(Event):
    type: Literal["seated"] = "seated"
    seat: Seat
    sitter: Person | Bot
    returning: bool = False
    """Whether they are taking back the seat that they left."""

    def apply(self, table: Table) -> Table:
        table = replace(_change_hands(table, self.seat), seats={**table.seats, self.seat: self.sitter})
        if isinstance(self.sitter, Bot):
            return table
        table = partner_cards.brought_forward(table)
        if self.sitter.host:
            table = _seat_host(table)
        if self.returning and table.turn is self.seat:
            table = replace(table, waiting_since=self.at)
        kind: NoticeKind = "resumed" if self.returning else "joined_mid_deal" if table.turn else "joined"
        return _add_notice(table, kind, self.seat, self.sitter.name)


class Unseated(Event):
    type: Literal["unseated"] = "unseated"
    seat: Seat
    successor: Bot | None = None
    ticket: str | None = None
    """The digest of a secret with which the person can take the seat back from the successor."""

    def apply(self, table: Table) -> Table:
        person, table = table.people.get(self.seat), _change_hands(table, self.seat)
        if person and self.ticket:
            leaver = Leaver(self.ticket, person.name, person.host, person.card)
            table = replace(table, leavers={**table.leavers, self.seat: leaver})
        seats = {seat: sitter for seat, sitter in table.seats.items() if seat is not self.seat}
        table = replace(table, seats={**seats, self.seat: self.successor} if self.successor else seats)
        if person and person.host:
            table = replace(table, host_away_since=table.host_away_since or self.at)
        if table.started:
            kind: NoticeKind = "bot_took_over" if self.successor else "seat_opened"
            return _add_notice(table, kind, self.seat, person.name if person else None)
        return _add_notice(table, "left", self.seat, person.name) if person else table


class Swapped(Event):
    type: Literal["swapped"] = "swapped"
    first: Seat
    second: Seat

    def apply(self, table: Table) -> Table:
        moves = {self.first: self.second, self.second: self.first}
        table = _change_hands(table, *moves)
        return replace(table, seats={moves.get(seat, seat): sitter for seat, sitter in table.seats.items()})


class Started(Event):
    type: Literal["started"] = "started"

    def apply(self, table: Table) -> Table:
        return replace(table, started=True)


class Abandoned(Event):
    """The match ends with no winner. A deal that is still in play is dropped, as if it had never been dealt."""

    type: Literal["abandoned"] = "abandoned"

    def apply(self, table: Table) -> Table:
        # Whoever was ready for the next deal has not thereby asked for a rematch.
        people = {seat: replace(person, ready=False) for seat, person in table.people.items()}
        return replace(
            _restart_turn(table, self.at),
            seats={**table.seats, **people},
            current=table.previous if table.turn else table.current,
            previous=None,
            abandoned=True,
            abandoned_serial=table.serial,
        )


class Dealt(Event):
    """A deal that was shuffled from the table's secret begins."""

    type: Literal["dealt"] = "dealt"
    dealer: Seat
    hands: dict[Seat, str]
    shuffled: bool
    next_secret: str
    stock: str = ""

    def apply(self, table: Table) -> Table:
        proof = Proof(commit_to(table.secret), table.secret, table.entropy, self.shuffled)
        deal = Deal.new(table.rules, self.dealer, self.hands, stock=self.stock)
        return replace(_begin_deal(table, self.at, deal, proof), secret=self.next_secret)


class LaidOut(Event):
    """The next deal that the table's format gives begins."""

    type: Literal["laid_out"] = "laid_out"

    def apply(self, table: Table) -> Table:
        deal = table.format.given_deal(table.deal_number + 1)
        assert deal is not None
        return _begin_deal(table, self.at, deal, proof=None)


class Acted(Event):
    """An action of the deal, or one between deals: `ready`, `shuffle` or `keep`."""

    type: Literal["acted"] = "acted"
    seat: Seat
    action: str
    reason: BotReason | None = None
    entropy: str | None = None

    def apply(self, table: Table) -> Table:
        if self.action == "ready":
            return _change_person(table, self.seat, ready=True, entropy=self.entropy or table.people[self.seat].entropy)
        if self.action in ("shuffle", "keep"):
            return replace(table, shuffle=self.action == "shuffle")
        assert table.current is not None
        deal, reasons = table.current.deal.act(self.seat, self.action), table.current.reasons
        if self.reason:
            reasons = {**reasons, len(deal.actions) - 1: self.reason}
        return replace(
            table.scored(deal.result) if deal.result else table,
            current=replace(table.current, deal=deal, reasons=reasons),
            move_version=table.version,
            bid_version=table.version if isinstance(deal.actions[-1].action, Bid) else table.bid_version,
            own_move_version=table.version if self.seat in table.people else table.own_move_version,
            waiting_since=self.at,
        )


class Withdrawn(Event):
    """A take-back: the deal keeps only its first `kept` actions."""

    type: Literal["withdrawn"] = "withdrawn"
    seat: Seat
    kept: int

    def apply(self, table: Table) -> Table:
        current = table.current
        assert current is not None and current.deal.turn is not None
        withdrawal = Withdrawal(self.kept, " ".join(map(repr, current.deal.actions[self.kept :])))
        current = replace(
            current,
            deal=current.deal.rewound(self.kept),
            reasons={place: reason for place, reason in current.reasons.items() if place < self.kept},
            withdrawn=(*current.withdrawn, withdrawal),
        )
        table = partner_cards.brought_forward(replace(_restart_turn(table, self.at), current=current))
        return _add_notice(table, "took_back", self.seat, table.people[self.seat].name)


class Agreed(Event):
    """Someone fills in their side's partner card. A partner who is a person holds it too, and keeps it without them."""

    type: Literal["agreed"] = "agreed"
    seat: Seat
    agreement: Agreement

    def apply(self, table: Table) -> Table:
        for seat in table.people.keys() & {self.seat, self.seat.partner}:
            table = _change_person(table, seat, card=PartnerCard(self.agreement, table.version))
        return partner_cards.brought_forward(table)


class Hinted(Event):
    type: Literal["hinted"] = "hinted"
    seat: Seat

    def apply(self, table: Table) -> Table:
        return _add_notice(
            replace(table, hinted_move_version=table.move_version), "hint", self.seat, table.people[self.seat].name
        )


class Presence(Event):
    """Someone came or went. With no seat, it speaks of the spectators, for whom a table of bots plays."""

    type: Literal["presence"] = "presence"
    seat: Seat | None
    present: bool

    def apply(self, table: Table) -> Table:
        if self.seat is None:
            return replace(table, watched=self.present)
        away_since = None if self.present else self.at
        if table.people[self.seat].host:
            table = replace(table, host_away_since=away_since)
        return _change_person(table, self.seat, away_since=away_since)


class HostPresence(Event):
    """A host who has never sat down came or went."""

    type: Literal["host_presence"] = "host_presence"
    present: bool

    def apply(self, table: Table) -> Table:
        return replace(table, unseated_host_away_since=None if self.present else self.at)


class StandIn(Event):
    type: Literal["stand_in"] = "stand_in"
    seat: Seat
    active: bool

    def apply(self, table: Table) -> Table:
        if not self.active and table.turn is self.seat:
            table = replace(table, waiting_since=self.at)
        table = _add_notice(table, "stand_in" if self.active else "resumed", self.seat, table.people[self.seat].name)
        return _change_person(table, self.seat, stand_in=self.active)


class TransferOffered(Event):
    type: Literal["transfer_offered"] = "transfer_offered"
    seat: Seat
    transfer: Transfer

    def apply(self, table: Table) -> Table:
        return _change_person(table, self.seat, transfer=self.transfer)


class Transferred(Event):
    type: Literal["transferred"] = "transferred"
    seat: Seat
    token: str
    claim: str
    host_token: str | None
    becomes_host: bool = False
    """Whether the seat has moved to the host's device, and so gains the host's rights."""

    def apply(self, table: Table) -> Table:
        table = replace(table, host_token=self.host_token or table.host_token)
        if self.becomes_host:
            table = _change_person(_seat_host(table), self.seat, host=True)
        return _change_person(table, self.seat, token=self.token, claim=self.claim, transfer=None)


class Said(Event):
    type: Literal["said"] = "said"
    seat: Seat
    text: str | None = None
    phrase: str | None = None

    def apply(self, table: Table) -> Table:
        person = table.people[self.seat]
        line = ChatLine(table.version, self.seat, person.id, person.name, self.text, self.phrase)
        return replace(table, chat=(*table.chat, line)[-KEPT_CHAT:])


_Seating = Opened | Configured | Seated | Unseated | Swapped | Presence | StandIn | TransferOffered | Transferred
_Playing = Started | Abandoned | Dealt | LaidOut | Acted | Withdrawn | Agreed | Hinted | Said
_EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[_Seating | HostPresence | _Playing, Field(discriminator="type")])


def read_event(body: str) -> Event:
    return _EVENTS.validate_json(body)


def write_event(event: Event) -> str:
    return event.model_dump_json()


def after(table: Table, events: Iterable[Event]) -> Table:
    for event in events:
        wait = table.phase, table.paused
        table = event.apply(replace(table, version=table.version + 1))
        if wait != (table.phase, table.paused):
            # The clock starts again with each phase, and after a pause.
            table = replace(table, waiting_since=event.at)
    return table
