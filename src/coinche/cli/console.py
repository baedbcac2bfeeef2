"""Writing to a terminal or a pipe that may not take everything."""

import errno
import os
import sys
import unicodedata
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.progress import Progress

_PLAINER = {"“": '"', "”": '"', "…": "...", "œ": "oe", "♠": "(spade)", "♥": "(heart)", "♦": "(diamond)", "♣": "(club)"}
# Control characters and lone surrogates are unsafe, and so are the marks that reverse the rest of a line.
_UNSAFE_KINDS = ("Cc", "Cs")
_UNSAFE_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def one_line(text: str) -> str:
    """Someone's text with nothing left in it that could move the cursor or drive the terminal."""
    return "".join(
        " " if char.isspace() else "?" if unicodedata.category(char) in _UNSAFE_KINDS or char in _UNSAFE_MARKS else char
        for char in text
    )


def write(stream: TextIO | None, text: str) -> None:
    """Write what the stream's encoding can hold. A reader that has left, as `head` does, is no failure."""
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    stand_ins = {ord(char): _stand_in(char, encoding) for char in set(text) if not char.encode(encoding, "ignore")}
    try:
        stream.write(text.translate(stand_ins))
        stream.flush()
    except OSError as error:
        # The stream now leads nowhere, or Python would flush it again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        # Windows reports a closed pipe as an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def progress_bar() -> "Progress":
    """A progress bar on standard error, which is shown only if that is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    shown = sys.stderr is not None and sys.stderr.isatty()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True, quiet=not shown)
    return Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not shown)


def _stand_in(char: str, encoding: str) -> str:
    plain = _PLAINER.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain.encode(encoding, "replace").decode(encoding)
