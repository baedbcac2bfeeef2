"""What each side has told the table that it plays. No rule depends on it: `bots.conventions` gives it its meaning."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from coinche.game.refusals import excerpt
from coinche.game.seats import Seat, Team

Signals = Literal["direct", "indirect", "none"]
Raises = Literal["custom", "free"]
CHOICES: dict[str, tuple[str, ...]] = {"signals": get_args(Signals), "raises": get_args(Raises)}


@dataclass(frozen=True, slots=True)
class Agreement:
    """One side's partner card."""

    signals: Signals = "direct"
    """Its calls in the play (les appels)."""
    raises: Raises = "custom"
    """Whether a raise counts the jack, the nine and the aces, or is any number that the player likes."""

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if (value := getattr(self, name)) not in allowed:
                raise ValueError(f"{name} cannot be “{excerpt(value)}”. Choose from: {', '.join(allowed)}")


class Agreements(NamedTuple):
    """Both sides' partner cards. They are public, as at a club."""

    NS: Agreement = Agreement()
    EW: Agreement = Agreement()

    def of(self, seat: Seat) -> Agreement:
        return self.NS if seat.team is Team.NS else self.EW

    def changed(self, team: Team, agreement: Agreement) -> Agreements:
        return Agreements(agreement, self.EW) if team is Team.NS else Agreements(self.NS, agreement)


USUAL = Agreements()
