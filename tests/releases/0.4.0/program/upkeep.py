"""Erasing a player, and the operator's commands."""

import json
import os
import re
import shlex
import subprocess
import sysconfig
from pathlib import Path

import httpx

COINCHE = Path(sysconfig.get_path("scripts"), "coinche")
answers = {}


def run(line):
    """Keeps its exit status, the figures in what `prune` says, and the words that `player` has about this one."""
    words = shlex.split(line.replace("$ID", player["id"]))[1:]
    done = subprocess.run([COINCHE, *words], capture_output=True, text=True)
    wanted = r"\d+" if "prune" in line else r"Ana\b|Eve\b|banned"
    answers[line] = [done.returncode, re.findall(wanted, done.stdout)]


settings = os.environ | {"COINCHE_LIMIT_" + "DOWNLOADS_PER_HOUR": "1"}
serve = [COINCHE, "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=settings) as server:
    try:
        http = httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=60, trust_env=False)
        player = http.post("/api/players", json={"name": "Ana", "key": "1" * 16}).json()
        table = f"/api/tables/{http.post('/api/tables').json()['id']}"
        http.post(f"{table}/seats/S", json={"name": "Ana", "key": "2" * 16, "player": player["token"]})
        run("coinche player $ID --rename Eve --ban --database a.db")
        run("coinche player $ID --unban --database a.db")
        run("coinche prune --older-than 0 --dry-run --database a.db")

        path, own = f"/api/players/{player['id']}", {"Authorization": f"Bearer {player['token']}"}
        answers["an erasure with no token"] = http.delete(path).status_code
        answers["an erasure, and the same again"] = [http.delete(path, headers=own).json() for _ in range(2)]
        view = http.get(table).json()
        answers["the table afterwards"] = [view["seats"]["S"], [notice["name"] for notice in view["notices"]]]
        answers["routes"] = {"DELETE /api/players/{id}": True}
    finally:
        server.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
