"""Whoever has a seat, or has left one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from coinche.game.agreements import Agreement


@dataclass(frozen=True, slots=True)
class Transfer:
    """A code that moves a seat to another device. Only its digest is kept, as with every token and key."""

    code: str
    expires: float


@dataclass(frozen=True, slots=True)
class PartnerCard:
    """What a person plays. It follows them from seat to seat."""

    agreement: Agreement
    chosen: int = 0
    """The version at which it was chosen, or 0 if they brought it to the table."""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    """New each time that someone sits down. Keys are stored under it, so a freed seat forgets its keys."""
    name: str | None
    token: str
    claim: str
    """A digest of the request that was given the token, so that the same request can be given it again."""
    host: bool = False
    entropy: str | None = None
    ready: bool = False
    away_since: float | None = None
    stand_in: bool = False
    transfer: Transfer | None = None
    card: PartnerCard | None = None
    player: str | None = None
    devices: Mapping[str, str] = field(default_factory=dict)
    """The digests of this seat's tokens, by the id of the player's device that holds each."""
    face: str | None = None

    def answers_to(self, token_digest: str) -> bool:
        return token_digest == self.token or token_digest in self.devices.values()


@dataclass(frozen=True, slots=True)
class Bot:
    level: str


@dataclass(frozen=True, slots=True)
class Leaver:
    """Someone who left their seat to a bot. Their token has ended, but their ticket gets them the seat again."""

    ticket: str
    name: str | None
    host: bool
    card: PartnerCard | None = None
    player: str | None = None
