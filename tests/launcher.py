"""A process that imports the server's libraries once, and then forks a `coinche` command whenever it is asked.

It reads requests from `tests/forking.py` and writes the answers, each as one line of JSON.
"""

import gc
import importlib
import json
import os
import signal
import sys

import coinche.cli

IMPORTS = (
    "coinche.cli.app",
    "coinche.server.app",
    "coinche.server.runtime.running",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
)

# At the low priority that they ask for, a server's experts and coach would be starved by the tests that run beside it.
# Their processes import this module too.
os.nice = os.sched_setscheduler = lambda *_: 0


def fork_on_request():
    """Returns only in a forked process, with the request that made it."""
    children = set()
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            children.discard(ended)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif answer := os.fork():
            children.add(answer)
        else:
            return request
        print(json.dumps(answer), flush=True)
    # The tests have ended or were interrupted, and no server may outlive them.
    for child in children:
        os.kill(child, signal.SIGKILL)
    os._exit(0)


def run_command(arguments, env, output, log):
    for stream, path, mode in ((sys.stdin, os.devnull, "r"), (sys.stdout, output, "a"), (sys.stderr, log, "a")):
        with open(path, mode) as file:  # noqa: PTH123
            os.dup2(file.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    coinche.cli.main()


if __name__ == "__main__":
    for name in IMPORTS:
        importlib.import_module(name)
    # A server begins with a full collection, which would otherwise copy every page that it shares with this process.
    gc.freeze()
    run_command(**fork_on_request())
