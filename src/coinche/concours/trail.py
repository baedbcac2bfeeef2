"""Who changed what in a concours."""

from __future__ import annotations

from typing import Any

from typing_extensions import TypedDict

from coinche.concours.changes import EVENT
from coinche.concours.keeping import Log
from coinche.concours.state import Link, Role
from coinche.store.store import Store

_PAGE = 200
_RESULTS = {"result", "was", "margins"}


class TrailLine(TypedDict):
    version: int
    at: float
    role: Role | None
    """Null for a team that entered by itself, and for the opening."""
    by: str
    change: dict[str, Any]


async def read(store: Store, log: Log, before: int) -> list[TrailLine]:
    """A page of the changes before that version, the latest first. It is read afresh, since an erasure rewrites it."""
    concours, lines = log.concours, list[TrailLine]()
    versions = range(1, min(before, concours.version + 1))[-_PAGE:]
    links: dict[int | None, Link] = {link.id: link for link in concours.links.values()}
    sealed_since = min((each.drawn for each in concours.rounds if each.sealed), default=concours.version)
    for version, text in zip(versions, await store.events_after(log.id, versions.start - 1), strict=False):
        event = EVENT.validate_json(text)
        hidden = {"token", "secret", *(_RESULTS if version > sealed_since else ())}
        change = EVENT.dump_python(event, mode="json", exclude={"change": hidden})["change"]
        link = links.get(event.by)
        by = "" if link is None else concours.team(link.team).name if link.team else link.name
        lines.append(TrailLine(version=version, at=event.at, role=link.role if link else None, by=by, change=change))
    return lines[::-1]
