"""A table's opening, and the course of its matches."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from pydantic import model_validator

from coinche.game.actions import Bid
from coinche.game.agreements import Agreement
from coinche.game.deal import Deal
from coinche.game.proof import Proof, commit_to
from coinche.game.seats import Seat
from coinche.game.standing import Standing
from coinche.tables import partner_cards
from coinche.tables.deals import BotReason, TableDeal, Withdrawal
from coinche.tables.events.event import Event, add_notice, change_person
from coinche.tables.formats import FullMatch, StoredFormat
from coinche.tables.sitters import Bot, PartnerCard
from coinche.tables.state import Settings, Table
from coinche.tables.stored import StoredRules
from coinche.tables.upgrades import upgrade_opening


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


class Started(Event):
    type: Literal["started"] = "started"

    def apply(self, table: Table) -> Table:
        return replace(table, started=True)


class Abandoned(Event):
    """The match ends with no winner. A deal that is still in play is dropped, as if it had never been dealt."""

    type: Literal["abandoned"] = "abandoned"
    by: Seat | None = None
    """The host's seat, if the host ended it. Anyone else may end only a match that the others have deserted."""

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
            return change_person(table, self.seat, ready=True, entropy=self.entropy or table.people[self.seat].entropy)
        if self.action in ("shuffle", "keep"):
            return replace(table, shuffle=self.action == "shuffle")
        assert table.current is not None
        deal, reasons = table.current.deal.act(self.seat, self.action), table.current.reasons
        if self.reason:
            reasons = {**reasons, len(deal.actions) - 1: self.reason}
        return (table.scored(deal.result) if deal.result else table).moved_on(
            current=table.current.with_deal(deal, reasons),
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
        return add_notice(table, "took_back", self.seat, table.people[self.seat].name)


class Agreed(Event):
    """Someone fills in their side's partner card. A partner who is a person holds it too, and keeps it without them."""

    type: Literal["agreed"] = "agreed"
    seat: Seat
    agreement: Agreement

    def apply(self, table: Table) -> Table:
        for seat in table.people.keys() & {self.seat, self.seat.partner}:
            table = change_person(table, seat, card=PartnerCard(self.agreement, table.version))
        return partner_cards.brought_forward(table)


class Hinted(Event):
    type: Literal["hinted"] = "hinted"
    seat: Seat

    def apply(self, table: Table) -> Table:
        return add_notice(
            replace(table, hinted_move_version=table.move_version), "hint", self.seat, table.people[self.seat].name
        )
