"""The limit on background reviews, which alone may be 0. A server refuses to start with a limit that it cannot take."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

LIMIT = "BACKGROUND_REVIEWS_PER_HOUR"

settings = os.environ | {f"COINCHE_LIMIT_{LIMIT}": "0"}
serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=settings) as server:
    print(json.dumps({"a server with no background reviews starts": "http://" in server.stdout.readline()}))
    server.terminate()
    server.communicate()
