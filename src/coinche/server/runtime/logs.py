"""The server's log: warnings and errors on standard error, with no token, address or hand."""

from __future__ import annotations

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Where an error arose and its kind. Its message could quote a hand, a secret or a request."""
        return _trace(traceback.TracebackException(*ei))


def _trace(error: traceback.TracebackException) -> str:
    earlier = [*filter(None, [error.__cause__ or error.__context__]), *(error.exceptions or ())]
    kind = next(iter(error.format_exception_only())).partition(":")[0].strip()
    return "\n".join([*map(_trace, earlier), f"Traceback:\n{''.join(error.stack.format())}{kind}"])


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
