"""Partner cards: in `create`, in a view, in the arena and in its records."""

import json
import shlex
import subprocess
import sysconfig
from pathlib import Path

from coinche import Deal, Rules
from coinche.bots import create

MINE = """
class Telling:
    def choose(self, view):
        if view.turn != view.seat:
            return None
        ours = view.agreements.of(view.seat)
        if view.phase == "auction":
            return "80H" if ours.signals == "indirect" and not view.contract else "pass"
        return view.legal[0]
"""
ARENA = "coinche arena mine:Telling mine:Telling --signals indirect,none --raises free --deals 1 --records kept --json"


def refused(**card):
    try:
        create("club", **card)
    except ValueError:
        return True
    return False


def arena():
    Path("mine.py").write_text(MINE)
    command = [Path(sysconfig.get_path("scripts"), "coinche"), *shlex.split(ARENA)[1:]]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {
        "bots": [{name: bot[name] for name in ("signals", "raises", "taken")} for bot in report["bots"]],
        "records": [json.loads(file.read_bytes())["deals"][0]["agreements"] for file in sorted(Path("kept").iterdir())],
    }


view = Deal.new(Rules(), seed=1).view("S")
cards = [{"signals": each} for each in ("direct", "indirect", "none")] + [
    {"raises": each} for each in ("custom", "free")
]
answers = {
    "a view's agreements": [[card.signals, card.raises] for card in (view.agreements.NS, view.agreements.EW)],
    "create with each card": [create("club", 1, **card).choose(view) in view.legal for card in cards],
    "create with a bad card": [refused(signals="loud"), refused(raises="none")],
    ARENA: arena(),
}
print(
    "{",
    ",\n".join(f"{json.dumps(question)}: {json.dumps(answer)}" for question, answer in answers.items()),
    "}",
    sep="\n",
)
