"""A row for each match that has ended, filled in for those already stored. Those leave the list of public tables.

It reads the stored JSON by itself and imports nothing of ours, so that it stays right however the code changes.
"""

import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import Column, Connection, Double, ForeignKey, Integer, Text, insert, text

revision = "0003"
down_revision = "0002"

_LAST_DEALS = text(
    "SELECT part, body FROM archive WHERE log_id = :log AND number = "
    "(SELECT max(number) FROM archive AS same WHERE same.log_id = :log AND same.part = archive.part)"
)
_EVENTS = text("SELECT body FROM events WHERE log_id = :log ORDER BY version")
_UNLIST = text("UPDATE logs SET listing = NULL, listed_at = NULL WHERE id = :log")


def upgrade() -> None:
    matches = op.create_table(
        "matches",
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("ended_at", Double, nullable=False),
        Column("format", Text, nullable=False),
        Column("rules", Text, nullable=False),
        Column("seats", Text, nullable=False),
        Column("deals", Integer, nullable=False),
        Column("ns", Integer, nullable=False),
        Column("ew", Integer, nullable=False),
        Column("winner", Text),
    )
    connection = op.get_bind()
    for log_id in connection.scalars(text("SELECT DISTINCT log_id FROM archive")).all():
        try:
            rows = [*_ended_matches(connection, log_id)]
            finished = bool(rows) and _is_listed_though_over(connection, log_id, rows)
        except (ValueError, LookupError, TypeError):
            # One damaged table must not keep the server from starting. It is reported when someone opens it.
            continue
        if rows:
            connection.execute(insert(matches), rows)
        if finished:
            connection.execute(_UNLIST, {"log": log_id})


def _is_listed_though_over(connection: Connection, log_id: str, ended: list[dict[str, Any]]) -> bool:
    """A table's match is over if every deal that the table began belongs to a match that has ended."""
    if connection.scalar(text("SELECT listing FROM logs WHERE id = :log"), {"log": log_id}) is None:
        return False
    kinds = (json.loads(body)["type"] for body in connection.scalars(_EVENTS, {"log": log_id}))
    return sum(kind in ("dealt", "laid_out") for kind in kinds) == sum(int(row["deals"]) for row in ended)


def _ended_matches(connection: Connection, log_id: str) -> Iterator[dict[str, Any]]:
    last_deals = {number: json.loads(body) for number, body in connection.execute(_LAST_DEALS, {"log": log_id})}
    # A match ended either with a winner, or after its one given deal, which has no proof.
    ended = {number: last for number, last in last_deals.items() if last["standing"][2] or not last["played"]["proof"]}
    if not ended:
        return
    opened, *events = map(json.loads, connection.scalars(_EVENTS, {"log": log_id}))
    given, last_actions = opened.get("given"), _last_actions(events)
    for number, last in ended.items():
        (ns, ew, winner), (ended_at, seats) = last["standing"][:3], last_actions[last["played"]["serial"]]
        yield {
            "log_id": log_id,
            "number": number,
            "ended_at": ended_at,
            "format": "match" if not given else "retry" if given["original"] else "lesson",
            "rules": json.dumps(opened["rules"]),
            "seats": json.dumps({seat: seats[seat] for seat in "SENW"}),
            "deals": last["played"]["number"],
            "ns": ns,
            "ew": ew,
            "winner": winner,
        }


def _last_actions(events: list[Any]) -> dict[int, tuple[float, dict[str, Any]]]:
    """For each deal of the table, counted from 1: the time of its last action, and who was seated then."""
    found, serial = {}, 0
    seats: dict[str, Any] = {}
    for event in events:
        if event["type"] in ("dealt", "laid_out"):
            serial += 1
        elif event["type"] == "acted" and event["action"] not in ("ready", "shuffle", "keep"):
            found[serial] = event["at"], seats
        else:
            seats = _seats_after(seats, event)
    return found


def _seats_after(seats: dict[str, Any], event: Any) -> dict[str, Any]:
    match event:
        case {"type": "seated", "seat": seat, "sitter": {"id": person, "name": name}}:
            return {**seats, seat: {"person": person, "name": name}}
        case {"seat": seat, "sitter": {"level": level}} | {"seat": seat, "successor": {"level": level}}:
            return {**seats, seat: {"bot": level}}
        case {"type": "unseated", "seat": freed}:
            return {seat: sitter for seat, sitter in seats.items() if seat != freed}
        case {"type": "swapped", "first": first, "second": second}:
            return {{first: second, second: first}.get(seat, seat): sitter for seat, sitter in seats.items()}
        case {"type": "configured", "level": str(level)}:
            return {seat: {"bot": level} if "bot" in sitter else sitter for seat, sitter in seats.items()}
    return seats
