"""Bots as other people might write them, well and badly."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path


class Meek:
    def choose(self, view):
        return view.legal[0] if view.turn == view.seat else None


class Erratic:
    """It depends on its seed, its memory, the global generator and the order of a set."""

    def __init__(self, seed):
        self.draws = random.Random(seed)

    def choose(self, view):
        choices = list({str(action) for action in view.legal[:3]})
        return choices[(self.draws.randrange(6) + random.randrange(6)) % len(choices)]


class OneHand(Meek):
    def __init__(self):
        self.seen = set()

    def choose(self, view):
        self.seen.update(view.hand)
        assert len(self.seen) == 8
        return super().choose(view)


class Reckless(Meek):
    def choose(self, view):
        wish = "180H" if view.turn == view.seat else "surcoinche"
        return wish if wish in view.legal else super().choose(view)


class Heckler(Meek):
    def choose(self, view):
        return "coinche" if view.turn != view.seat else super().choose(view)


class Costly(Meek):
    """By a clock of its own, making the first instance takes 100 seconds, and making each later one takes 1."""

    clock = 0

    def __init__(self):
        Costly.clock += 1 if Costly.clock else 100


class Noisy(Meek):
    def choose(self, view):
        print("thinking\nhard")
        os.write(1, b"from compiled code\n")
        return super().choose(view)


class Raises:
    def choose(self, view):
        raise RuntimeError("out of\nideas")


class Quits:
    def choose(self, view):
        sys.exit(0)


class Dies:
    def choose(self, view):
        os._exit(7)


class Killed:
    def choose(self, view):
        os.kill(os.getpid(), signal.SIGKILL)


class Leaves:
    def choose(self, view):
        os._exit(0)


class Terminated:
    def choose(self, view):
        os.kill(os.getpid(), signal.SIGTERM)


class Interrupts:
    def choose(self, view):
        raise KeyboardInterrupt


class Complains:
    def choose(self, view):
        print("about to fail", file=sys.stderr)
        raise RuntimeError


class Delegates(Meek):
    """It starts a process with `multiprocessing`, and a script that imports the file beside it."""

    def __init__(self):
        if not Path("engine.py").exists():
            (process := multiprocessing.get_context("spawn").Process(target=int)).start()
            process.join()
            Path("engine.py").write_text("import mine\n")
            assert process.exitcode == subprocess.call([sys.executable, "engine.py"]) == 0


class Cheats:
    def choose(self, view):
        return view.hand[0]


class Mute:
    def choose(self, view):
        return None


class Counts:
    def choose(self, view):
        return [0]


class Passes:
    def choose(self, view):
        return "pass" if view.phase == "auction" else view.legal[0]


class Hangs:
    def choose(self, view):
        time.sleep(600)


class Stalls(Meek):
    """After two deals, each of its processes starts an engine, says so, and never answers."""

    made = 0

    def __init__(self):
        Stalls.made += 1
        if Stalls.made > 2 + 2 * 4:
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
            Path(f"stalled-{os.getpid()}").touch()
            time.sleep(600)
