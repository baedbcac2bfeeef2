"""What the pages ask of a score sheet."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from coinche.access.tokens import new_secret
from coinche.game.seats import Seat
from coinche.protocol.bodies import Whole
from coinche.protocol.errors import Invalid
from coinche.protocol.text import clean_name, clean_reason
from coinche.sheets.events import REASON_CHARACTERS, Entry, Names
from coinche.sheets.keeping import Change, Seating

Random = Annotated[str, Field(pattern=r"^[0-9a-f]{16,64}$")]
SeenVersion = Annotated[int, Field(ge=0, lt=2**31)]


class Repeatable(BaseModel):
    key: Random = Field(default_factory=new_secret)


class Heading(Repeatable):
    names: Names = {}
    first_dealer: Seat | None = None
    clockwise: bool | None = None

    def seating(self, limit: int) -> Seating:
        names: Names = {who: _optional_name(name, limit) for who, name in self.names.items()}
        return Seating(names, self.first_dealer, self.clockwise)


class Ruling(Repeatable):
    rules: dict[str, Any] = {}
    rules_name: str = ""

    def name_of_rules(self, limit: int) -> str:
        return _optional_name(self.rules_name, limit)


class NewSheet(Heading, Ruling):
    pass


class OpenedSheet(BaseModel):
    id: str
    token: str


class Trial(BaseModel):
    rules: dict[str, Any]
    entry: Entry


class Writing(BaseModel):
    key: Random
    writer: Random
    seen: Whole
    entry: Entry | None
    line: Random | None = None
    ahead: Whole = 0
    insist: bool = False

    def change(self) -> Change:
        if self.entry is None and self.line is None:
            raise Invalid("bad_request", problem="Give an entry, or a line to remove")
        return replace(Change(**dict(self)), entry=_cleaned(self.entry))


def _cleaned(entry: Entry | None) -> Entry | None:
    if entry is None or entry.penalty is None:
        return entry
    return replace(entry, penalty=replace(entry.penalty, reason=clean_reason(entry.penalty.reason, REASON_CHARACTERS)))


def _optional_name(typed: str, limit: int) -> str:
    return clean_name(typed, limit) if typed.strip() else ""
