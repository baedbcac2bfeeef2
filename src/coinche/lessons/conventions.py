"""The numbers and cards of the conventions, which the pages put into sentences."""

from __future__ import annotations

from typing_extensions import TypedDict

from coinche.bots.conventions import custom, signals
from coinche.game.agreements import CHOICES, Agreement
from coinche.game.cards import PACK, Card, Strain, Suit
from coinche.game.scoring import BELOTE

Ranks = tuple[str, ...]


class NewSuit(TypedDict):
    height: int
    shows: tuple[Ranks, ...]
    """Its bidder has one of these sets of trumps."""


class Support(TypedDict):
    """What each card adds to partner's bid."""

    jack: int
    nine: int
    ace: int
    no_trumps_ace: int
    all_trumps_jack: int


class Conventions(TypedDict):
    trick: int
    belote: int
    openings: list[NewSuit]
    jump: NewSuit
    support: Support
    low_ranks: Ranks
    """The discards that call."""
    silent_ranks: Ranks
    colours: list[tuple[str, str]]
    choices: dict[str, tuple[str, ...]]
    """What a partner card offers."""
    usual: Agreement


def conventions() -> Conventions:
    def adds(card: str, strain: str) -> int:
        return custom.support_values(Strain(strain))[Card(card)]

    ranks = [card.rank for card in PACK if card.suit is Suit.HEARTS]
    return {
        "trick": custom.TRICK_WORTH,
        "belote": BELOTE,
        "openings": [
            {"height": height, "shows": custom.SHOWN[height]} for height in custom.SHOWN if height < custom.JUMP
        ],
        "jump": {"height": custom.JUMP, "shows": custom.SHOWN[custom.JUMP]},
        "support": {
            "jack": adds("JH", "H"),
            "nine": adds("9H", "H"),
            "ace": adds("AS", "H"),
            "no_trumps_ace": adds("AS", "NT"),
            "all_trumps_jack": adds("JS", "AT"),
        },
        "low_ranks": signals.LOW_RANKS,
        "silent_ranks": tuple(rank for rank in ranks if rank not in (*signals.LOW_RANKS, "A", "10")),
        "colours": [(suit, other) for suit, other in signals.SAME_COLOUR.items() if suit > other],
        "choices": CHOICES,
        "usual": Agreement(),
    }
