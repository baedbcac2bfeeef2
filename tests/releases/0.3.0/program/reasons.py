"""Why `review` faults a card. The coach may get better, so only the form of what it says is kept."""

import json
import subprocess
import sysconfig
from pathlib import Path

from coinche import Deal, Rules

HANDS = {
    "S": "JH 9H AH 7H AS 10S 8D 7C",
    "E": "10H 8H KS 7S AD 9D QC 8C",
    "N": "KH QS 9S 10D KD AC JC 9C",
    "W": "QH JS 8S QD JD 7D 10C KC",
}
deal = Deal.new(Rules(), "W", HANDS).act("S", "110H").act("E", "coinche")
while deal.turn:
    deal = deal.act(deal.turn, deal.legal(deal.turn)[0])
actions = " ".join(f"{seat}:{action}" for seat, action in deal.actions)
Path("match.json").write_text(json.dumps({"format": 1, "deals": [{"dealer": "W", "hands": HANDS, "actions": actions}]}))
command = [Path(sysconfig.get_path("scripts"), "coinche"), "review", "match.json", "--json"]
steps = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["deals"][0]["steps"]
judged = [step["judgement"] for step in steps if step["judgement"]]
worst = max((each for each in judged if each["line"]), key=lambda each: each["cost"])
line, said = worst["line"], [each[name] for each in judged for name in ("also", "stakes", "remark", "luck")]
answers = {
    "principle and explained": [isinstance(worst["principle"], str), 0 <= worst["explained"] <= 1],
    "also, stakes, remark and luck": all(each is None or each.keys() >= {"code", "params"} for each in said),
    "a line": {
        "moves": line["moves"][0]["action"] == worst["better"] and line["moves"][0]["seat"] in HANDS,
        "tricks": line["tricks"][-1]["winner"] in HANDS and line["tricks"][-1]["points"] >= 10,
        "ends": isinstance(line["ends"]["points"], int) and isinstance(line["ends"]["made"], bool),
        "gain": isinstance(line["gain"], int),
    },
}
print(json.dumps(answers))
