"""Moving a seat to another device, with a short code."""

from __future__ import annotations

from coinche.access.codes import TRANSFER_CODE_LIFE
from coinche.access.tokens import derive_token, digest
from coinche.tables.callers import Caller
from coinche.tables.commands.seating import person_with_claim
from coinche.tables.errors import NotFound
from coinche.tables.events import Event, TransferOffered, Transferred
from coinche.tables.state import Person, Table, Transfer


def offer_transfer(table: Table, caller: Caller, now: float, code: str) -> list[Event]:
    return [TransferOffered(at=now, seat=caller.seated(), transfer=Transfer(digest(code), now + TRANSFER_CODE_LIFE))]


def take_transfer(table: Table, _: Caller, now: float, code: str, key: str) -> list[Event]:
    claim = digest("transfer", code, key)
    if person_with_claim(table, claim):
        return []
    for seat, person in table.people.items():
        if person.transfer and person.transfer.code == digest(code) and now < person.transfer.expires:
            token, host_token = _transfer_tokens(person, code, key)
            host_digest = host_token and digest(host_token)
            return [Transferred(at=now, seat=seat, token=digest(token), claim=claim, host_token=host_digest)]
    raise NotFound("no_such_code")


def transferred_tokens(table: Table, code: str, key: str) -> tuple[str, str | None]:
    """The seat's new token, and the host's if that moved with it."""
    person = person_with_claim(table, digest("transfer", code, key))
    assert person is not None
    return _transfer_tokens(person, code, key)


def _transfer_tokens(person: Person, code: str, key: str) -> tuple[str, str | None]:
    return derive_token(key, person.id, code), derive_token(key, person.id, code, "host") if person.host else None
