"""What links a weekly concours to the one before and the one after. The server makes these changes by itself."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from coinche.concours.changes.change import Change
from coinche.concours.state import Concours


@dataclass(frozen=True, slots=True)
class Followed(Change):
    previous: Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]
    kind: Literal["followed"] = "followed"

    def apply(self, concours: Concours) -> Concours:
        return replace(concours, previous=self.previous)


@dataclass(frozen=True, slots=True)
class Repeated(Change):
    kind: Literal["repeated"] = "repeated"

    def apply(self, concours: Concours) -> Concours:
        return replace(concours, repeated=True)
