"""An online concours in duplicate: bots, two people who entered alone, and a team that never comes."""

import hashlib
import json
import subprocess
import sysconfig
import time
from pathlib import Path

import httpx

from coinche import Deal, Rules

answers = {}


def bearer(holder):
    return {"Authorization": f"Bearer {holder['token']}"}


def run():
    terms = {"name": "Club", "rules": {"deals": 1}, "rounds": 1, "online": True, "duplicate": True, "pace": "instant"}
    opened = http.post("/api/concours", json=terms).json()
    path, own = f"/api/concours/{opened['id']}", bearer(opened)
    player = http.post("/api/players", json={"name": "Ana", "key": "p" * 16}).json()
    entries = [{"alone": True, "player": player["token"]}, {"alone": True}, {}, *[{"bot": "club"}] * 4]
    teams = [
        http.post(f"{path}/teams", json={"name": name, "key": name * 16, **entry}, headers=own).json()
        for name, entry in zip("ABCDEFG", entries, strict=True)
    ]
    view = http.post(f"{path}/rounds", json={"key": "r" * 16}, headers=own).json()
    answers["an online concours's teams"], drawn = view["teams"], view["rounds"][0]
    table = next(each for each in drawn["tables"] if 1 in each["teams"])
    first, second, other = "SNE" if table["teams"][0] == 1 else "EWS"

    def sit(team, seat, key, **body):
        at = f"/api/tables/{table['id']}/seats/{seat}"
        return http.post(at, json={"key": key * 16, **body}, headers=bearer(team)).status_code

    answers["a kept seat"] = {
        "another team's": sit(teams[0], other, "1"),
        "another player's": sit(teams[1], first, "2"),
        "the player's own": sit(teams[0], first, "3", player=player["token"]),
        "the partner's": sit(teams[1], second, "4"),
        "an occupied one": sit(teams[1], second, "5"),
    }
    answers["a sealed round"] = [http.get(f"/api/tables/{table['id']}").status_code, drawn["secret"], table["scores"]]
    for place, each in enumerate(drawn["tables"], 1):
        if {1, 3} & set(each["teams"]):
            http.put(f"{path}/rounds/1/tables/{place}", json={"scores": [0, 0]}, headers=own)
    while not (view := http.get(path).json())["over"]:
        time.sleep(0.1)
    secret = view["rounds"][0]["secret"]
    bots = next(each for each in drawn["tables"] if not {1, 3} & set(each["teams"]))
    while (record := http.get(f"/api/tables/{bots['id']}/record")).status_code == 403:
        time.sleep(0.1)
    fair = Deal.new(Rules(), "W", seed=f"{secret}:1").hands
    answers["a duplicate round afterwards"] = {
        "committed": hashlib.sha256(bytes.fromhex(secret)).hexdigest() == drawn["commitment"],
        "dealt so": record.json()["deals"][0]["hands"] == {seat: " ".join(hand) for seat, hand in fair.items()},
        "scores": [each["scores"] for each in view["rounds"][0]["tables"]],
        "a table that was given its result": http.get(f"/api/tables/{table['id']}").json()["phase"],
    }


serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        http = httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=60, trust_env=False)
        run()
    finally:
        server.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
