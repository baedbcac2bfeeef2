"""The `coinche` command."""

import atexit
import gc


def main() -> None:
    # What is imported lasts until the end, so searching it for garbage, as it loads and at exit, is time lost.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Imported here so that the commands can use this package's helpers without a cycle.
    from coinche.cli.app import run

    run()
