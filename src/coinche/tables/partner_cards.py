"""Which partner card a side plays, and when a new one takes hold. A deal is read under one card from end to end."""

from __future__ import annotations

from dataclasses import replace

from coinche.game.actions import Bid
from coinche.game.agreements import Agreement, Agreements
from coinche.game.cards import Card
from coinche.game.deal import Deal
from coinche.game.seats import TEAMS, Seat, Team
from coinche.tables.sitters import Leaver, Person
from coinche.tables.state import Table


def wanted(table: Table) -> Agreements:
    """The cards that the next deal will be played under."""
    # Every view asks, and at most tables nobody has a card.
    if not (table.leavers or any(person.card for person in table.people.values())):
        return table.format.first_agreements()
    return Agreements(*(_wanted_by(table, team) for team in TEAMS))


def _wanted_by(table: Table, team: Team) -> Agreement:
    """The card last chosen here by either partner. Failing that, the one brought by whoever sat down first."""
    holders: dict[Seat, Person | Leaver] = {**table.leavers, **table.people}
    cards = {
        (card.chosen, -table.seat_versions.get(seat, 0)): card.agreement
        for seat, holder in holders.items()
        if (card := holder.card) and seat.team is team
    }
    return cards[max(cards)] if cards else table.format.first_agreements()[TEAMS.index(team)]


def brought_forward(table: Table) -> Table:
    """The table, with the deal in play under each wanted choice that changes the sense of nothing done so far."""
    current = table.current
    if current is None or not table.turn or (cards := wanted(table)) == current.agreements:
        return table
    in_force = (
        Agreement(
            old.signals if _has_played(current.deal, team) else new.signals,
            old.raises if _has_answered_a_bid(current.deal, team) else new.raises,
        )
        for team, old, new in zip(TEAMS, current.agreements, cards, strict=True)
    )
    return replace(table, current=replace(current, agreements=Agreements(*in_force)))


def _has_played(deal: Deal, team: Team) -> bool:
    return any(seat.team is team and isinstance(action, Card) for seat, action in deal.actions)


def _has_answered_a_bid(deal: Deal, team: Team) -> bool:
    """Whether one of the side has spoken since its first bid. Even a pass then says something of a raise."""
    calls = [call for seat, call in deal.calls if seat.team is team]
    return any(isinstance(call, Bid) for call in calls[:-1])
