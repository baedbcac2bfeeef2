"""The usual frames of a socket, by section 5.2 of RFC 6455. The library does the others, at several times the cost."""

from __future__ import annotations

from struct import pack

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
"""A frame's first byte: its opcode, with the bit that says that it is a whole message."""
_MASKED = 0x80
_TWO_BYTES, _EIGHT_BYTES = 126, 127
"""In place of a length, these say how long the real one is."""
PING = bytes([_PING, 0])


def text_frame(text: bytes) -> bytes:
    size = len(text)
    if size < _TWO_BYTES:
        return pack("!BB", _TEXT, size) + text
    if size < 65_536:
        return pack("!BBH", _TEXT, _TWO_BYTES, size) + text
    return pack("!BBQ", _TEXT, _EIGHT_BYTES, size) + text


def text_in(data: bytes, most: int) -> bytes | None:
    """The text, if `data` is exactly one text message from a client, in ASCII and of at most `most` bytes."""
    if len(data) < 6 or data[0] != _TEXT or data[1] == _MASKED + _EIGHT_BYTES:
        return None
    size, start = data[1] - _MASKED, 6
    if size == _TWO_BYTES:
        size, start = int.from_bytes(data[2:4]), 8
    if size != len(data) - start or size > most:
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    text = (int.from_bytes(data[start:]) ^ int.from_bytes(mask)).to_bytes(size)
    return text if text.isascii() else None


def is_ping(data: bytes) -> bool:
    return _is_control(data, _PING)


def is_pong(data: bytes) -> bool:
    return _is_control(data, _PONG)


def _is_control(data: bytes, kind: int) -> bool:
    return 6 <= len(data) < 6 + _TWO_BYTES and data[0] == kind and data[1] == _MASKED + len(data) - 6
