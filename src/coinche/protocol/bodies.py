"""The bodies of the public routes, and parts that other routes share. Fields that we do not know are ignored."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, model_validator

from coinche.bots import LEVELS
from coinche.game.proof import ENTROPY_PATTERN
from coinche.game.seats import Seat
from coinche.tables.state import Pace, Settings


def _known_level(level: str, info: ValidationInfo) -> str:
    """A browser gives its own levels as the context. A server's that it lacks gives way to its strongest."""
    offered: tuple[str, ...] = info.context or LEVELS
    if level in LEVELS and level not in offered:
        return offered[-1]
    if level not in offered:
        raise ValueError(f"a bot is one of {', '.join(offered)}")
    return level


Level = Annotated[str, AfterValidator(_known_level), Field(json_schema_extra={"enum": [*LEVELS]})]
Key = Annotated[str, Field(min_length=16, description="Random. It makes a repeated request harmless.")]
Entropy = Annotated[str, Field(pattern=ENTROPY_PATTERN, description="The player's random value for the next deal.")]
Secret = Annotated[str, Field(max_length=128)]
HexId = Annotated[str, Field(pattern=r"^[0-9a-f]{24}$")]
MATCH_NAME = r"^[0-9a-f]{24}-[0-9]{1,9}$"
"""A table's id and a match's number, as a review's address has them."""
Whole = Annotated[int, Field(strict=True, ge=0)]
Clock = Annotated[float, Field(strict=True, ge=0.1, le=86_400, description="Seconds a turn.")]


class Optionals(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, body: object) -> object:
        return {name: value for name, value in body.items() if value is not None} if isinstance(body, dict) else body


class NewTable(Optionals):
    rules: dict[str, Any] | None = Field(None, description="An optional `preset`, and any options.")
    bots: dict[Seat, Level] | None = None
    pace: Pace = "normal"
    clock: Clock | None = None
    hints: bool | None = None
    start: Literal["full", "host"] = "full"

    def settings(self) -> Settings:
        return Settings(self.pace, self.clock, self.hints, self.start)


class OpenedTable(BaseModel):
    id: str
    token: str = Field(description="The host's.")


class Sitting(BaseModel):
    """A person's `name` and `key`, or a `bot`."""

    name: str | None = None
    key: Key | None = None
    entropy: Entropy | None = None
    player: str | None = Field(None, description="A player's token. The table's matches then count as theirs.")
    bot: Level | None = None


class Seating(BaseModel):
    token: str | None = Field(description="The seat's. A bot has none.")


class ActionRequest(BaseModel):
    action: str
    version: int = Field(strict=True, ge=0, description="Of the view that the player was looking at.")
    key: Key
    entropy: Entropy | None = None


class Seen(BaseModel):
    """A request about the version of the table that the player was looking at."""

    version: Whole


def match_named(name: str) -> tuple[str, int]:
    table_id, _, number = name.partition("-")
    return table_id, int(number)
