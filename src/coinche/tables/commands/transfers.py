"""Moving a seat to another device, with a short code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from coinche.access.codes import TRANSFER_CODE_LIFE
from coinche.access.tokens import derive_token, digest
from coinche.game.seats import Seat
from coinche.tables.callers import Caller, require_entry
from coinche.tables.commands.seating import leave, person_with_claim
from coinche.tables.errors import NotFound
from coinche.tables.events import Event, TransferOffered, Transferred
from coinche.tables.sitters import Person, Transfer
from coinche.tables.state import Table


def offer_transfer(table: Table, caller: Caller, now: float, code: str) -> list[Event]:
    table.require_unfixed()
    # Whoever types the code comes with no token, as an outsider.
    require_entry(table, now)
    return [TransferOffered(at=now, seat=caller.seated(), transfer=Transfer(digest(code), now + TRANSFER_CODE_LIFE))]


def offered_seat(table: Table, now: float, code: str) -> Seat:
    for seat, person in table.people.items():
        if person.transfer and person.transfer.code == digest(code) and now < person.transfer.expires:
            return seat
    raise NotFound("no_such_code")


def take_transfer(table: Table, _: Caller, now: float, code: str, key: str, held: Sequence[str] = ()) -> list[Event]:
    """`held` are the tokens that the new device had at this table.

    A device plays one seat, so any other that it held is left in the same commit. If it was the host's, it stays so.
    """
    claim = digest("transfer", code, key)
    if person_with_claim(table, claim):
        return []
    seat, digests = offered_seat(table, now, code), {digest(token) for token in held}
    given_up = [
        other for other, person in table.people.items() if other is not seat and any(map(person.answers_to, digests))
    ]
    if table.has_seated_host:
        becomes_host = any(table.people[other].host for other in given_up)
    else:
        becomes_host = any(map(table.is_hosted_by, digests))
    person = table.people[seat]
    token, host_token = _transfer_tokens(replace(person, host=person.host or becomes_host), code, key)
    moved = Transferred(
        at=now,
        seat=seat,
        token=digest(token),
        claim=claim,
        host_token=host_token and digest(host_token),
        becomes_host=becomes_host,
    )
    return [*(event for other in given_up for event in leave(table, Caller(other), now)), moved]


def transferred_tokens(table: Table, code: str, key: str) -> tuple[str, str | None]:
    """The seat's new token, and the host's if that moved with it."""
    person = person_with_claim(table, digest("transfer", code, key))
    assert person is not None
    return _transfer_tokens(person, code, key)


def _transfer_tokens(person: Person, code: str, key: str) -> tuple[str, str | None]:
    return derive_token(key, person.id, code), derive_token(key, person.id, code, "host") if person.host else None
