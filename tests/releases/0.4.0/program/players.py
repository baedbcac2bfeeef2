"""Making a player, sitting down as one, and listing their matches."""

import json
import os
import subprocess
import sysconfig
import time
from pathlib import Path

import httpx

LIMITS = {"NEW_PLAYERS_PER_HOUR": "1", "PLAYER_CHANGES_PER_MINUTE": "10", "DEVICES_PER_PLAYER": "2"}
answers = {}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def play_a_match(player):
    """One deal against beginners. Returns the last view."""
    terms = {"rules": {"deals": 1}, "pace": "instant", "bots": dict.fromkeys("ENW", "beginner")}
    table = f"/api/tables/{http.post('/api/tables', json=terms).json()['id']}"
    seat = bearer(http.post(f"{table}/seats/S", json={"key": "2" * 16, "player": player}).json()["token"])
    while (view := http.get(table, headers=seat).json())["phase"] != "over":
        if view["legal"] and view["turn"] in ("S", None):
            move = {"action": view["legal"][0], "version": view["version"], "key": f"{view['version']:016}"}
            http.post(f"{table}/actions", json=move, headers=seat)
        else:
            time.sleep(0.01)
    return view


def is_of(match, view):
    return [match["table"], match["totals"], match["winner"]] == [view["id"], view["totals"], view["winner"]]


settings = os.environ | {f"COINCHE_LIMIT_{name}": value for name, value in LIMITS.items()}
serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=settings) as server:
    try:
        http = httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=60, trust_env=False)
        player, again = (http.post("/api/players", json={"name": "Ana", "key": "1" * 16}).json() for _ in range(2))
        answers["a new player, and the same again"] = [{"id", "token"} <= set(player), player == again]
        answers["one player too many"] = http.post("/api/players", json={"key": "3" * 16}).status_code
        path, own = f"/api/players/{player['id']}", bearer(player["token"])
        answers["a player with no match"] = http.get(path, headers=own).json()

        older, newer = play_a_match(player["token"]), play_a_match(player["token"])
        first = http.get(path, headers=own, params={"limit": 1}).json()
        last = http.get(path, headers=own, params={"before": first["next"]}).json()
        answers["their matches, a page each"] = [
            [each["seat"], each["match"], each["ended_at"] > 0, is_of(each, view)]
            for page, view in ((first, newer), (last, older))
            for each in page["matches"]
        ]
        answers["after the last page"] = last["next"]
        answers["anyone else sees matches"] = "matches" in http.get(path).json()
        answers["an unknown token"] = http.get(path, headers=bearer("unknown")).status_code
        answers["an unknown player"] = http.get(f"/api/players/{'0' * 24}").status_code
        answers["routes"] = {"POST /api/players": True, "GET /api/players/{id}": True}
    finally:
        server.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
