"""The static site, and the engine that a server offers."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

import httpx

COINCHE = Path(sysconfig.get_path("scripts"), "coinche")
answers = {}

Path("notes").mkdir()
Path("notes/index.html").write_text("Mine")
for folder in ("public", "notes"):
    status = subprocess.run([COINCHE, "site", folder], capture_output=True).returncode
    page = Path(folder, "index.html").read_text("utf-8")
    answers[f"coinche site {folder}"] = {"status": status, "is the game": "<title>Coinche</title>" in page}

# A browser that keeps an older version looks for the next at these addresses, and reads these fields.
listing = json.loads(Path("public/offline.json").read_bytes())
answers["what leads a kept copy to the next version"] = {
    "service worker": Path("public/service-worker.js").is_file(),
    "listing": {key: type(value).__name__ for key, value in listing.items()},
    "file": {key: type(value).__name__ for key, value in listing["files"]["static/app.webmanifest"].items()},
}

serve = [COINCHE, "serve", "--port", "0", "--database", "a.db", "--offline", "off"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=os.environ | {"COINCHE_OFFLINE": "prepare"}) as run:
    try:
        http = httpx.Client(base_url=run.stdout.readline().split()[-1], timeout=60, trust_env=False)
        answers["coinche serve --offline off"] = http.get("/offline.json").status_code
        stale = http.get("/page/setup", headers={"Coinche-Page": "1", "Coinche-Build": "0"})
        answers["a kept page of another build"] = [stale.status_code, stale.json()["reason"]]
    finally:
        run.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
