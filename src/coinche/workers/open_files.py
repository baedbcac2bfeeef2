"""Raising the limit on open files. Private."""

import sys
from contextlib import suppress


def allow_many_files() -> None:
    """A socket takes one open file and a worker six, and the usual allowance is as low as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return
