"""How an online concours is announced: in the public list, and as a calendar file."""

from __future__ import annotations

import json
import re
import time

from typing_extensions import TypedDict

from coinche.concours.errors import Unfit
from coinche.concours.state import Concours

_USUAL_MINUTES = 45
_FOLD = 16
"""Characters to a line of a calendar file, which may have 75 bytes."""


class ListedConcours(TypedDict):
    id: str
    name: str
    game: str
    starts_at: float
    teams: int
    duplicate: bool
    weekly: bool


def listing(concours: Concours) -> str | None:
    online = concours.plan.online
    if not (online and online.listed and concours.entries_open) or concours.rounds or online.starts_at is None:
        return None
    line: ListedConcours = {
        "id": concours.id,
        "name": concours.name,
        "game": concours.rules.game,
        "starts_at": online.starts_at,
        "teams": len(concours.present),
        "duplicate": online.duplicate,
        "weekly": online.weekly,
    }
    return json.dumps(line)


def calendar(concours: Concours, url: str, now: float) -> str:
    """One event, as RFC 5545 has it. Its length is a guess."""
    plan = concours.plan
    if plan.online is None or plan.online.starts_at is None:
        raise Unfit("needs_start_time")
    name = re.sub(r"([\\;,])", r"\\\1", concours.name)
    lines = [
        *("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Coinche//Concours//EN", "BEGIN:VEVENT"),
        f"UID:concours-{concours.id}",
        f"DTSTAMP:{_instant(now)}",
        f"DTSTART:{_instant(plan.online.starts_at)}",
        f"DURATION:PT{plan.rounds * (plan.minutes or _USUAL_MINUTES)}M",
        f"SUMMARY:{_folded(name)}",
        f"URL:{_folded(url)}",
        *("END:VEVENT", "END:VCALENDAR", ""),
    ]
    return "\r\n".join(lines)


def _instant(when: float) -> str:
    return time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(when))


def _folded(text: str) -> str:
    return "\r\n ".join(text[start : start + _FOLD] for start in range(0, len(text), _FOLD))
