"""From a file's bytes to its text, and from typed text to one plain form."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import ClassVar

import charset_normalizer

from coinche.game.refusals import Refusal, excerpt


class BadFile(Refusal):
    """A file that cannot be read at all. Its parameters hold no English, so a page can translate it."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "file_too_large": "The file is larger than the limit of {kib} KiB",
        "file_not_text": "The file is not text: save it as plain text, in UTF-8",
        "bad_line": "Line {line} is not of the form option = value: “{text}”",
        "duplicate_key": "“{text}” is given twice",
        "no_rules": "The file sets no option",
        "not_options": "The rules must be option names with their values, not {text}",
    }

    @classmethod
    def duplicate(cls, key: object) -> BadFile:
        return cls("duplicate_key", text=excerpt(key))


_ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp1252", "cp1256"),  # Windows uses these for French and for Persian.
]
_HEAD_BYTES = 1536
"""How much of a file settles its encoding. A record's names lie within it, and the deals would only drown them."""
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
# A chat puts a Markdown fence around a pasted file. Its lines are emptied, not removed, so that line numbers hold.
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)
# Unicode counts these as letters or symbols, but they are drawn as a space or as nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U0001d159"
# These are not assigned yet, and are reserved for characters that will be invisible.
_RESERVED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
_LOOKALIKES = {
    **dict.fromkeys(_FILLERS, " "),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict(zip("،٬؛يىك", ",,;ییک", strict=True)),
    "ـ": "",
    "œ": "oe",
}


def decode(data: bytes, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with its lines ended by line feeds."""
    if len(data) > limit:
        raise BadFile("file_too_large", kib=limit // 1024)
    likeliest = charset_normalizer.from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=1,
        chunk_size=_HEAD_BYTES,
        # These files are not prose, so no reading is dropped for looking odd, or preferred for resembling a language.
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    # Old Windows tools end a file with Ctrl-Z.
    text = str(likeliest or "").lstrip("\ufeff").rstrip("\x1a")
    if likeliest is None or _BINARY.search(text):
        raise BadFile("file_not_text")
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def is_blank(text: str) -> bool:
    """Whether nothing of the text would show. Joiners and accents need a letter to show on."""
    unseen = ("Cc", "Cf", "Me", "Mn", "Zl", "Zp", "Zs")
    return all(char in _FILLERS or unicodedata.category(char) in unseen for char in _RESERVED.sub("", text))


def fold(text: str) -> str:
    """The text in lower case, with ASCII digits, single spaces, and no accents or invisible marks.

    Never fold a person's name, which must be kept as it was typed.
    """
    if not text.isascii():
        text = "".join(map(_plain, unicodedata.normalize("NFKD", text).lower()))
    return " ".join(text.lower().split())


def _plain(char: str) -> str:
    kind = unicodedata.category(char)
    if kind == "Nd":
        return str(unicodedata.decimal(char))
    return "" if kind in ("Mn", "Me", "Cf") else _LOOKALIKES.get(char, char)
