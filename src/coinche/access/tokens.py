"""Random ids and secrets, and how tokens and keys are stored."""

from __future__ import annotations

import base64
import hashlib
import hmac
import re
import secrets


def new_id() -> str:
    return secrets.token_hex(12)


def derive_id(key: str) -> str:
    """An id made from a request's key, so that a repeated request finds what it made. It tells nothing of the key."""
    return digest("id", key)[:24]


def is_id(text: str) -> bool:
    """Whether `new_id` could have made it."""
    return re.fullmatch(r"[0-9a-f]{24}", text) is not None


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_secret() -> str:
    """The secret that one deal is shuffled from."""
    return secrets.token_hex(32)


def digest(*parts: str) -> str:
    """What is stored in place of a token, a key or a code, so that a copy of the database opens no seat."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def derive_token(key: str, *context: str) -> str:
    """A token made from a request's key, so that a request whose answer was lost gets the same token again.

    The database holds only a digest of the key, so the token cannot be worked out from it.
    """
    mac = hmac.digest(ascii(key).encode(), ascii(context).encode(), "sha256")
    return base64.urlsafe_b64encode(mac).decode().rstrip("=")
