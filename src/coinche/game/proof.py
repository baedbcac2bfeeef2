"""Fair dealing: a secret promised beforehand, the players' own values, and the draws they make together."""

from __future__ import annotations

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass

from coinche.game.draws import Draws
from coinche.game.seats import SEATS, Seat

ENTROPY_PATTERN = r"^[!-~]{1,128}$"
"""A player's value: printable ASCII without spaces, so that the lines it is joined into cannot be confused."""


@dataclass(frozen=True, slots=True)
class Proof:
    commitment: str
    """The secret's hash, published before the players gave their values."""
    secret: str | None
    """The server's 32 random bytes in hexadecimal, or None while they are held back."""
    entropy: Mapping[Seat, str]
    shuffled: bool


def commit_to(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def draws_from(secret: str, entropy: Mapping[Seat, str]) -> Draws:
    values = "\n".join(f"{seat}:{entropy.get(seat, '')}" for seat in SEATS)
    return Draws(hmac.digest(bytes.fromhex(secret), values.encode(), "sha256"))
