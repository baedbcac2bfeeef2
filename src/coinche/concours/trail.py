"""Who changed what in a concours."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from typing_extensions import TypedDict

from coinche.concours.changes import EVENT
from coinche.concours.changes.organising import Unlinked
from coinche.concours.changes.rounds import Drawn, TakenBack
from coinche.concours.keeping import Log
from coinche.concours.state import Link, Role
from coinche.store.store import Store

_PAGE = 200
_RESULTS = {"result", "was", "margins"}
_ROUNDS_ADDED: dict[type, int] = {Drawn: 1, TakenBack: -1}


class TrailLine(TypedDict):
    version: int
    at: float
    role: Role | None
    """Null for a team that entered by itself, and for the opening."""
    by: str
    change: dict[str, Any]
    """As it is stored, and with the round of a draw, or the holder of a withdrawn link."""


async def read(store: Store, log: Log, before: int) -> list[TrailLine]:
    """A page of the changes before that version, the latest first. It is read afresh, since an erasure rewrites it."""
    concours, lines = log.concours, list[TrailLine]()
    versions = range(1, min(before, concours.version + 1))[-_PAGE:]
    links: dict[int | None, Link] = {link.id: link for link in concours.links.values()}
    sealed_since = min((each.drawn for each in concours.rounds if each.sealed), default=concours.version)
    texts = (await store.events_after(log.id, versions.start - 1))[: concours.version - versions.start + 1]
    rounds = len(concours.rounds) - _rounds_added(texts)
    for version, text in zip(versions, texts, strict=False):
        event = EVENT.validate_json(text)
        hidden = {"token", "secret", *(_RESULTS if version > sealed_since else ())}
        change = EVENT.dump_python(event, mode="json", exclude={"change": hidden})["change"]
        rounds += _ROUNDS_ADDED.get(type(event.change), 0)
        if isinstance(event.change, Drawn):
            change["round"] = rounds
        elif isinstance(event.change, Unlinked):
            withdrawn = links[event.change.link]
            change |= {"role": withdrawn.role, "name": withdrawn.name, "team": withdrawn.team}
        link = links.get(event.by)
        by = "" if link is None else concours.team(link.team).name if link.team else link.name
        lines.append(TrailLine(version=version, at=event.at, role=link.role if link else None, by=by, change=change))
    return lines[::-1]


def _rounds_added(texts: Sequence[str]) -> int:
    """These may be most of a long log, so only the few that could count are parsed."""
    likely = (text for text in texts if '"drawn"' in text or '"taken_back"' in text)
    return sum(_ROUNDS_ADDED.get(type(EVENT.validate_json(text).change), 0) for text in likely)
