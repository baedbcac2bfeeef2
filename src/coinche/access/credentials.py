"""Ids, tokens and the short codes that people read aloud."""

from __future__ import annotations

import base64
import hashlib
import hmac
import secrets
import unicodedata

# No vowels, so no code is a word; and nothing that is taken for a digit, or a digit for it.
CODE_ALPHABET = "CDFHJKMNPRTVWX34679"
TABLE_CODE_LENGTH = 6
TRANSFER_CODE_LENGTH = 9
TABLE_CODE_LIFE = 7 * 24 * 3600.0
TRANSFER_CODE_LIFE = 300.0


def new_id() -> str:
    return secrets.token_hex(12)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_secret() -> str:
    return secrets.token_hex(32)


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    """A code whatever its case, spacing, dashes or script of digits."""
    return "".join(str(unicodedata.digit(char, char)) for char in typed.upper() if char.isalnum())


def digest(*parts: str) -> str:
    """What is stored in place of a token or a key."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def derive_token(key: str, *context: str) -> str:
    """The same request gets the same token again. It cannot be worked out from the database, which lacks the key."""
    mac = hmac.digest(ascii(key).encode(), ascii(context).encode(), "sha256")
    return base64.urlsafe_b64encode(mac).decode().rstrip("=")
