"""All that can happen to a concours, as it is stored and exported.

These are in people's databases and files. Add kinds, and fields with defaults; rename and remove nothing.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from coinche.concours.changes.entries import Entered, EntriesSet, KeptAt, Listed, Renamed, Withdrew
from coinche.concours.changes.online import Begun, Cleared, Finished, Partnered, Prepared
from coinche.concours.changes.organising import Linked, Planned, Unlinked
from coinche.concours.changes.results import Reported, Scored
from coinche.concours.changes.rounds import Altered, Clocked, Drawn, TakenBack
from coinche.concours.changes.weeks import Followed, Repeated
from coinche.concours.plan import Time
from coinche.concours.state import Concours, Number

AnyChange = Annotated[
    (Planned | Linked | Unlinked)
    | (EntriesSet | Entered | Listed | Renamed | KeptAt | Withdrew)
    | (Drawn | Altered | TakenBack | Clocked)
    | (Scored | Reported)
    | (Partnered | Prepared | Begun | Finished | Cleared)
    | (Followed | Repeated),
    Field(discriminator="kind"),
]


@dataclass(frozen=True, slots=True)
class Event:
    at: Time
    change: AnyChange
    by: Number | None = None
    """The link that made the change."""
    key: str | None = None
    """A digest of the request's key. It is in the event, so that a request can be repeated after an import too."""
    request: str | None = None
    """A digest of what was asked, which tells a repeat from another use of that key."""

    def __str__(self) -> str:
        return EVENT.dump_json(self).decode()


EVENT = TypeAdapter(Event)


def after(concours: Concours, change: AnyChange) -> Concours:
    return change.apply(replace(concours, version=concours.version + 1))
