"""Real servers that start quickly. Importing is most of a start, so they are forked from a process that has done it."""

import atexit
import json
import os
import signal
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from tests.serving import Server, environment, wait_until

_ASKING = threading.Lock()


@cache
def _launcher():
    process = subprocess.Popen(
        [sys.executable, "-m", "tests.launcher"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
        encoding="utf-8",
        env=environment({}),
    )
    atexit.register(process.communicate)
    return process


def _ask(**request):
    with _ASKING:
        print(json.dumps(request), file=_launcher().stdin, flush=True)
        answer = _launcher().stdout.readline()
    assert answer, "tests/launcher.py has ended"
    return json.loads(answer)


class ForkedProcess:
    """A child of the launcher, with the methods of `Popen` that a `Server` needs."""

    def __init__(self, arguments, env, output, log):
        self.pid = _ask(arguments=arguments, env=env, output=str(output), log=str(log))
        self.returncode = None

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def communicate(self, timeout):
        wait_until(lambda: self.poll() is not None, timeout)

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


class ForkedServer(Server):
    """A test of the command itself, or of what is read as modules are imported, needs a plain `Server`."""

    def launch(self):
        """Starts the process, and does not wait until it serves."""
        self._output = self.log.with_name(f"output-{id(self)}.txt")
        self._output.write_text("")
        self.process = ForkedProcess(self.command(), environment(self.env), self._output, self.log)

    def start(self):
        def serving():
            assert self.process.poll() is None, self.log.read_text()
            return b"Ctrl+C" in self._output.read_bytes()

        self.launch()
        wait_until(serving, 60)
        self.note_welcome(self._output.read_text("utf-8"))
        return self
