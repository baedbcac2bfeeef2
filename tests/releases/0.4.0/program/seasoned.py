"""The level `seasoned`, which a program and the arena may use though no server's table does."""

import json
import subprocess
import sysconfig
from pathlib import Path

from coinche import Deal, Rules
from coinche.bots import create

answers = {}
for preset in ("standard", "belote"):
    deal, bot = Deal.new(Rules.preset(preset), seed=1), create("seasoned", 3, signals="indirect")
    while deal.turn:
        deal = deal.act(deal.turn, bot.decide(deal.view(deal.turn)).action)
    answers[f"seasoned plays {preset}"] = deal.result is not None

line = "coinche arena seasoned club --deals 2 --workers 1 --json"
ran = subprocess.run([Path(sysconfig.get_path("scripts"), "coinche"), *line.split()[1:]], capture_output=True)
answers[line] = [ran.returncode, [bot["name"] for bot in json.loads(ran.stdout)["bots"]]]
print(json.dumps(answers))
