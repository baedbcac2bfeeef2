"""`coinche arena`, run as a user runs it, from a folder that holds the user's bots."""

import json
import os
import pty
import resource
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.arena import outsiders


@pytest.fixture
def start(tmp_path):
    shutil.copy(outsiders.__file__, tmp_path / "mine.py")
    (tmp_path / "typo.py").write_text("def make(:\n")
    (tmp_path / "crash.py").write_text("import os\nos._exit(3)\n")
    started = []

    def start(arguments, stderr=subprocess.PIPE, **more):
        # -P keeps the current folder off the path, as it is for the installed command.
        command = [sys.executable, "-P", "-m", "coinche.cli", "arena", *arguments.split()]
        options = {"cwd": tmp_path, "env": os.environ | {"TERM": "xterm"}, "start_new_session": True, **more}
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8", **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def finish(process):
    """Workers and their children share the standard error, so it ends only once none is left."""
    out, err = process.communicate(timeout=60)
    return process.returncode, out, err


def figures(process):
    code, out, err = finish(process)
    assert (code, err) == (0, "")
    report = json.loads(out)
    assert all(bot.pop("cpu_per_deal") >= 0 for bot in report["bots"])
    return report


def stalled(start, folder, arguments=""):
    process, deadline = start(f"club mine:Stalls --workers 2 {arguments}"), time.monotonic() + 60
    while len(list(folder.glob("stalled-*"))) < 2:
        assert process.poll() is None and time.monotonic() < deadline
        time.sleep(0.02)
    return process


def test_the_report_for_people(start):
    code, out, err = finish(start("mine.py:Heckler mine:Reckless --deals 3 --workers 1 --raises custom,Free"))
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert lines[0] == "mine.py:Heckler against mine:Reckless: 3 deals, each played twice, from seed 0"
    assert lines[1].startswith("Margin for mine.py:Heckler: +8") and "(95% interval +" in lines[1]
    assert lines[4] == "raises custom free"
    assert lines[5:9] == ["contracts taken 0 6", "made 0 0", "coinches said 6 0", "won 6 0"]


def test_the_report_of_belote_says_how_often_each_takes_and_makes_it(start):
    arguments = "club beginner --rules belote --deals 10 --workers 1"
    club, beginner = figures(start(f"{arguments} --json"))["bots"]
    lines = [" ".join(line.split()) for line in finish(start(arguments))[1].splitlines()]
    assert lines[4] == "deals taken " + " ".join(f"{bot['taken']} ({5 * bot['taken']}%)" for bot in (club, beginner))
    assert lines[5].startswith(f"made {club['made']} ({club['made'] / club['taken']:.0%}) {beginner['made']} (")
    assert lines[6].startswith(f"litiges {club['litiges']} (") and lines[7].startswith("CPU")


def test_only_the_seed_decides_even_for_a_random_bot(start):
    runs = ("--seed 5 --workers 1", "--seed 5 --workers 3", "--seed 6")
    one, three, other = (figures(start(f"mine:Erratic beginner --rules sa-ta --deals 30 --json {run}")) for run in runs)
    assert one == three
    assert (one["deals"], one["interrupted"]) == (30, False)
    assert one["interval"][0] < one["margin"] < one["interval"][1]
    assert other["margin"] != one["margin"]


def test_a_bot_that_prints_is_told_once_and_the_json_stays_pure(start):
    code, out, err = finish(start("club mine:Noisy --deals 1 --json"))
    assert (code, json.loads(out)["interval"], len(err.splitlines())) == (0, None, 1)
    assert err.startswith("coinche: mine:Noisy, deal 1: printed “")


def test_a_bot_may_start_processes_of_its_own(start):
    assert figures(start("club mine:Delegates --deals 1 --json"))["deals"] == 1


def test_a_bot_that_has_failed_is_not_run_again(start):
    assert finish(start("club mine:Complains --workers 1"))[2].count("about to fail") == 1


def test_a_low_allowance_of_open_files_does_not_limit_the_workers(start):
    def lower():
        resource.setrlimit(resource.RLIMIT_NOFILE, (16, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

    assert figures(start("beginner beginner --deals 3 --workers 3 --json", preexec_fn=lower))["deals"] == 3


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("club clubb", 2, "There is no bot “clubb”. Give a level (beginner, club"),
        ("club club --deals 0", 2, "--deals"),
        ("club club --workers 1000", 2, "--workers must be from 1 to"),
        ("club club --signals none,loud", 2, "--signals cannot be “loud”. Choose from: direct, indirect, none"),
        ("club club --raises free,free,free", 2, "--raises takes one value, or one for each bot"),
        ("club club --rules belge", 2, "belge"),
        ("club absent:make", 2, "absent:make, while loading: ModuleNotFoundError: No module named 'absent'\n"),
        ("club mine:make", 2, "mine:make, while loading: AttributeError: module 'mine' has no attribute 'make'"),
        ("club typo:make", 2, "(typo.py, line 1)"),
        ("club crash:make", 2, "crash:make, while loading: its process ended (exit code 3)"),
        ("club builtins:dict", 1, "the factory returned a dict, which has no choose(view)"),
        ("mine:Raises club", 1, "mine:Raises, deal 1: RuntimeError: out of ideas (mine.py, line"),
        ("club mine:Quits", 1, "mine:Quits, deal 1: SystemExit: 0"),
        ("club mine:Dies --workers 2", 1, "mine:Dies, deal 1: its process ended (exit code 7)"),
        ("mine:Killed club", 1, "mine:Killed, deal 1: its process ended (signal 9)"),
        ("club mine:Leaves", 1, "mine:Leaves, deal 1: its process ended (exit code 0)"),
        ("club mine:Terminated", 1, "mine:Terminated, deal 1: its process ended (signal 15)"),
        ("club mine:Interrupts", 1, "mine:Interrupts, deal 1: KeyboardInterrupt"),
        ("club mine:Cheats", 1, "No card is played and nothing is declared until the auction is over"),
        ("club mine:Mute", 1, "mine:Mute, deal 1: chose nothing on its turn at"),
        ("club mine:Counts", 1, "mine:Counts, deal 1: chose “[0]” at"),
        ("mine:Reckless mine:Passes", 1, "Off turn, return None to stay silent"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_failure_is_one_line_that_names_its_cause(start, arguments, code, message):
    status, out, err = finish(start(f"--json --workers 1 {arguments}"))
    assert (status, out, len(err.splitlines())) == (code, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("send", "number"), [(os.kill, signal.SIGINT), (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]
)
def test_an_interrupted_run_prints_what_it_has_and_leaves_nothing_running(start, tmp_path, send, number):
    process = stalled(start, tmp_path, "--json")
    send(process.pid, number)
    code, out, err = finish(process)
    report = json.loads(out)
    assert (code, err, report["interrupted"], report["deals_asked"]) == (128 + number, "", True, 500)
    assert 1 <= report["deals"] <= 4
    assert figures(start(f"club mine:Meek --json --deals {report['deals']}"))["margin"] == report["margin"]


def test_workers_end_with_a_parent_that_is_killed(start, tmp_path):
    process = stalled(start, tmp_path)
    process.kill()
    assert finish(process)[:2] == (-signal.SIGKILL, "")


def test_a_terminal_gets_a_progress_bar_and_an_early_interrupt_is_clean(start):
    ours, theirs = pty.openpty()
    process = start("club mine:Hangs --deals 77", stderr=theirs)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = b""
        while b"0/77" not in shown:
            shown += terminal.read(4096)
        os.killpg(process.pid, signal.SIGINT)
        with suppress(OSError):  # How Linux says that the terminal has closed.
            while more := terminal.read(4096):
                shown += more
    assert finish(process)[:2] == (130, "Interrupted after 0 of 77 deals.\n")
    assert b"Traceback" not in shown
