"""A concours of three teams, from its opening to its standings."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import httpx

LIMITS = {"NEW_CONCOURS_PER_HOUR": "4", "CONCOURS_CHANGES_PER_MINUTE": "100", "CONCOURS_BYTES": "100000"}
ROUTES = [
    "POST /api/concours",
    "POST /api/concours/{id}/teams",
    "POST /api/concours/{id}/rounds",
    "PUT /api/concours/{id}/rounds/{r}/tables/{t}",
    "GET /api/concours/{id}",
]
answers = {}


def run(**terms):
    """A team always scores the same, so that the standings do not depend on the lot."""
    opened = http.post("/api/concours", json={"name": "Fête", "rules": {"deals": 12}, "bye": 1000, **terms}).json()
    path, own = f"/api/concours/{opened['id']}", {"Authorization": f"Bearer {opened['token']}"}
    entries = [http.post(f"{path}/teams", json={"name": "Les As", "key": key * 16}).json() for key in "1231"]
    scores = {entry["team"]: score for entry, score in zip(entries, (1240, 704, 704), strict=False)}
    seen = {"an entry again": entries[0] == entries[3] and bool(entries[0]["token"]), "rounds": []}
    for number in (1, 2, 3):
        drawn = http.post(f"{path}/rounds", json={"key": f"{number:016}"}, headers=own).json()["rounds"][-1]
        (table,) = drawn["tables"]
        early = http.post(f"{path}/rounds", json={"key": "4" * 16}, headers=own)
        result = {"scores": [scores[team] for team in table["teams"]]}
        http.put(f"{path}/rounds/{number}/tables/1", json=result, headers=own)
        everyone = sorted([drawn["bye"], *table["teams"]])
        seen["rounds"].append([everyone, drawn["byes"] == [drawn["bye"]], early.status_code])
        seen["a table"] = table | {"teams": len(table["teams"])}
    seen["a result with no token"] = http.put(f"{path}/rounds/1/tables/1", json=result).status_code
    seen["an entry once they are closed"] = http.post(f"{path}/teams", json={"name": "B", "key": "5" * 16}).status_code
    view = http.get(path).json()
    return seen | {field: view[field] for field in ("name", "over", "teams", "standings")}


settings = os.environ | {f"COINCHE_LIMIT_{name}": value for name, value in LIMITS.items()}
serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=settings) as server:
    try:
        http = httpx.Client(base_url=server.stdout.readline().split()[-1], timeout=60, trust_env=False)
        answers["by the standings"] = run(rounds=3, pairing="standings", ranking="points", pace="fast")
        answers["by lot"] = run(rounds=3, pairing="random", ranking="wins", online=False, duplicate=False)
        answers["all meet"] = run(pairing="all")
        answers["in pools"] = run(pairing="pools")
        answers["one concours too many"] = http.post("/api/concours", json={"name": "B"}).status_code
        answers["an unknown concours"] = http.get(f"/api/concours/{'0' * 24}").status_code
        answers["routes"] = dict.fromkeys(ROUTES, True)
    finally:
        server.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
