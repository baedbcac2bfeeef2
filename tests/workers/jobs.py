"""Work for the pools under test. Their workers import it from here."""

import os
import signal
import time
from pathlib import Path

from coinche.workers.worker import report_progress


def freeze():
    report_progress(3, 4)
    os.kill(os.getpid(), signal.SIGSTOP)


def report_for(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        report_progress(0, 0)
        time.sleep(0.01)
    return "done"


def wait_for(file):
    Path(f"{file}.awaited").touch()
    while not Path(file).exists():
        time.sleep(0.01)
    return os.getpid()
