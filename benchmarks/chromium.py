"""Finds the Chromium that the benchmarks and the tests drive."""

import os
import shutil

# The headless shell is Chromium without its windows, and takes a fifth less of the processor.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


def program() -> str | None:
    """$COINCHE_CHROMIUM, else one on the PATH. With None, Playwright uses its own."""
    return os.environ.get("COINCHE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
