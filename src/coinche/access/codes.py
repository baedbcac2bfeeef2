"""The short codes that people read aloud: to find a table, to move a seat, and to add a device to a player."""

from __future__ import annotations

import secrets
import unicodedata

from coinche.access.tokens import digest

# It has no vowel, so no code spells a word, and it leaves out the letters and digits that look alike.
CODE_ALPHABET = "CDFHJKMNPRTVWX34679"
TABLE_CODE_LENGTH = 6
PARTNER_CODE_LENGTH = 7
TRANSFER_CODE_LENGTH = 9
DEVICE_CODE_LENGTH = 10
TABLE_CODE_LIFE = 7 * 24 * 3600.0
TRANSFER_CODE_LIFE = 300.0
DEVICE_CODE_LIFE = 300.0


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def derive_code(key: str, length: int) -> str:
    """A code made from a request's key, so that it can be shown again without being stored."""
    number, base = int(digest("code", key), 16), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(length))


def read_code(typed: str) -> str:
    """The code that was typed, whatever its case, spaces, dashes or script of digits."""
    return "".join(str(unicodedata.digit(char, char)) for char in typed.upper() if char.isalnum())
