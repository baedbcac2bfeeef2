"""What a player has left in a table's log: who they were there, under which names, and what they said."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from coinche.game.seats import Seat
from coinche.tables.events import Event, FaceChosen, Merged, Opened, Renamed, Said, Seated, Unseated, after
from coinche.tables.sitters import Person

CARD_PLAY = tuple(f'"type":"{kind}"' for kind in ("acted", "dealt", "laid_out", "withdrawn"))
"""What marks the stored events that are most of a log. They name nobody, and the rest replay without them."""


@dataclass
class Traces:
    players: set[str] = field(default_factory=set)
    """The player's id, and those of the players who were merged into them."""
    people: set[str] = field(default_factory=set)
    """The ids of the people that they were, one for each time that they sat down."""
    names: set[tuple[Seat, str | None]] = field(default_factory=set)
    """Each name that they had, with its seat. A notice gives no more than that."""
    played_as: set[tuple[Seat, str | None]] = field(default_factory=set)
    """The same from the first deal on, for finished deals. A namesake may play in a seat that they swapped away."""
    events: dict[int, Event] = field(default_factory=dict)
    """Their events that tell something of them, by place among those that were searched."""

    def add(self, other: Traces) -> None:
        self.people |= other.people
        self.names |= other.names
        self.played_as |= other.played_as
        self.events |= other.events


def find_traces(stored: Iterable[Event], players: Iterable[str]) -> Traces:
    """A seat may have become the player's long after it was taken, so everyone's traces are gathered until the end."""
    events = [*stored]
    found = Traces(set(players))
    for event in reversed(events):
        if isinstance(event, Merged) and event.player in found.players:
            found.players.add(event.former)
    by_person, by_player = _everyones_traces(events)
    for person_id in {each for player in found.players for each in by_player[player]}:
        found.add(by_person[person_id])
    return found


def _everyones_traces(events: Sequence[Event]) -> tuple[dict[str, Traces], dict[str | None, set[str]]]:
    """Each person's traces, and the people that each player was."""
    assert isinstance(events[0], Opened)
    table = events[0].table()
    by_person: dict[str, Traces] = defaultdict(Traces)
    by_player: dict[str | None, set[str]] = defaultdict(set)
    left: dict[Seat, str] = {}
    for place, event in enumerate(events[1:], 1):
        match event:
            case Unseated(seat=seat) if seat in table.people:
                left[seat] = table.people[seat].id
            case Seated(seat=seat, sitter=Person(id=person_id), returning=True):
                by_person[person_id] = by_person[left[seat]]
        table = after(table, [event])
        for seat, person in table.people.items():
            named = {(seat, person.name)}
            telling = {place: event} if getattr(event, "seat", None) is seat and anonymous(event) != event else {}
            by_person[person.id].add(Traces(set(), {person.id}, named, named if table.started else set(), telling))
            by_player[person.player].add(person.id)
        for seat, leaver in table.leavers.items():
            by_player[leaver.player].add(left[seat])
    return by_person, by_player


def anonymous(event: Event) -> Event:
    """The same event, with no name, face or chat."""
    match event:
        case Seated(sitter=Person() as person):
            return event.model_copy(update={"sitter": replace(person, name=None, face=None)})
        case FaceChosen():
            return event.model_copy(update={"face": None})
        case Renamed():
            return event.model_copy(update={"name": None})
        case Said():
            return event.model_copy(update={"text": None, "phrase": None})
    return event
