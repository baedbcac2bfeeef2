"""What a player has left in a table's log: who they were there, under which names, and what they said."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from coinche.game.seats import Seat
from coinche.tables.events import Event, Opened, Said, Seated, Unseated, after
from coinche.tables.state import Person

CARD_PLAY = tuple(f'"type":"{kind}"' for kind in ("acted", "dealt", "laid_out", "withdrawn"))
"""What marks the stored events that are most of a log. They name nobody, and the rest replay without them."""


@dataclass
class Traces:
    player: str = ""
    people: set[str] = field(default_factory=set)
    """The ids of the people that they were, one for each time that they sat down."""
    names: set[tuple[Seat, str | None]] = field(default_factory=set)
    """Each name that they had, with its seat. A notice gives no more than that."""
    played_as: set[tuple[Seat, str | None]] = field(default_factory=set)
    """The same from the first deal on, for finished deals. A namesake may play in a seat that they swapped away."""
    events: dict[int, Event] = field(default_factory=dict)
    """Their events that tell something of them, by place among those that were searched."""


def find_traces(events: Iterable[Event], player: str) -> Traces:
    """A seat may have become the player's long after it was taken, so everyone's traces are gathered until the end."""
    opened, *rest = events
    assert isinstance(opened, Opened)
    table, theirs = opened.table(), set[str]()
    by_person: dict[str, Traces] = defaultdict(Traces)
    left: dict[Seat, str] = {}
    for place, event in enumerate(rest, 1):
        match event:
            case Unseated(seat=seat) if seat in table.people:
                left[seat] = table.people[seat].id
            case Seated(seat=seat, sitter=Person(id=person_id), returning=True):
                by_person[person_id] = by_person[left[seat]]
        table = after(table, [event])
        for seat, person in table.people.items():
            traces = by_person[person.id]
            traces.people.add(person.id)
            traces.names.add((seat, person.name))
            if table.started:
                traces.played_as.add((seat, person.name))
            if getattr(event, "seat", None) is seat and anonymous(event) != event:
                traces.events[place] = event
        theirs |= {person.id for person in table.people.values() if person.player == player}
        theirs |= {left[seat] for seat, leaver in table.leavers.items() if leaver.player == player}
    return _joined(player, (by_person[person_id] for person_id in theirs))


def _joined(player: str, parts: Iterable[Traces]) -> Traces:
    whole = Traces(player)
    for part in parts:
        whole.people |= part.people
        whole.names |= part.names
        whole.played_as |= part.played_as
        whole.events |= part.events
    return whole


def anonymous(event: Event) -> Event:
    """The same event, with nothing that tells who it was or what they said."""
    match event:
        case Seated(sitter=Person() as person):
            return event.model_copy(update={"sitter": replace(person, name=None, player=None)})
        case Said():
            return event.model_copy(update={"text": None, "phrase": None})
    return event
