"""What the two networks for cards make of a position: its own, and `instinct`, which stands for the other players."""

from __future__ import annotations

from struct import Struct

from coinche.bots import sight
from coinche.bots.seasoned.network import Network
from coinche.bots.seasoned.position import Column, Pack

_OWN, _INSTINCT = Network("coinche.bots.seasoned", "cards.npz"), Network("coinche.bots.expert", "instinct.npz")
_WORDS = Struct(f"<{sight.SUIT_BYTES}I")


def look(column: Column, pack: Pack) -> bytes:
    """All that `instinct` sees."""
    by_suit, whole = sight.seen(column, pack.trumps, pack.high_suits, _translate)
    return _WORDS.pack(*by_suit) + bytes(whole)


def own_logits(column: Column, pack: Pack, needed: int) -> dict[int, float]:
    """How well it likes each legal card, by number, when the takers need so many trick points."""
    seen = look(column, pack) + bytes(sight.race(column, needed, _translate))
    return {card: logit for card, (logit,) in _by_card(_OWN, seen, pack.legal(column)).items()}


def instincts(seen: bytes, cards: int) -> dict[int, list[float]]:
    """The two scores of each of these cards, by number."""
    return _by_card(_INSTINCT, seen, cards)


def _by_card(network: Network, seen: bytes, cards: int) -> dict[int, list[float]]:
    suits = [suit for suit in range(4) if cards >> 8 * suit & 0xFF]
    outputs = zip(suits, network.outputs(seen, suits), strict=True)
    return {8 * suit + n: each[n::8] for suit, each in outputs for n in range(8) if cards >> 8 * suit + n & 1}


def _translate(word: int, table: bytes) -> int:
    return int.from_bytes(word.to_bytes(4).translate(table))
