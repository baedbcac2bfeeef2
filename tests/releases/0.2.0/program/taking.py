"""`advise` and `review` in Belote. The coach may get better, so of its opinions only the form is kept."""

import json
import shlex
import subprocess
import sysconfig
from pathlib import Path

HANDS = {"S": "JH 9H AH AS 10S", "E": "KS QS JS 8H AD", "N": "9S 8S 10H KH KD", "W": "7S QH JD 9D 7D"}
STOCK = "7H 8D 7C 10D AC 8C QD 10C 9C KC QC JC"
PASSED = {"dealer": "W", "hands": HANDS, "stock": STOCK, "actions": "S:pass E:pass N:pass W:pass " * 2}


def run(line, read):
    command = [Path(sysconfig.get_path("scripts"), "coinche"), *shlex.split(line)[1:]]
    return line, read(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def types(fields):
    return {name: type(value).__name__ for name, value in fields.items()}


def advice(answer):
    opinions = {name: types(answer[name]) for name in ("custom", "advised")}
    return answer | opinions | {"contracts": {each["bid"]: types(each) for each in answer["contracts"]}}


def review(answer):
    return {name: answer["deals"][0][name] for name in ("hands", "stock", "held", "at_stake", "released")}


Path("match.json").write_text(json.dumps({"format": 1, "rules": {"game": "belote"}, "deals": [PASSED]}))
answers = (
    run("coinche advise JH 9H AS 8D 7C --rules belote --turned 7H --place 2 --round 1 --json", advice),
    run("coinche review match.json --json", review),
)
print("{", ",\n".join(f"{json.dumps(question)}: {json.dumps(answer)}" for question, answer in answers), "}", sep="\n")
