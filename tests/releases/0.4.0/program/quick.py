"""The limits on quick matches and blocks. A server refuses to start with a limit that it does not know."""

import json
import os
import subprocess
import sysconfig
from pathlib import Path

LIMITS = ("QUEUE_ENTRIES_PER_HOUR", "QUEUE_REPORTS_PER_MINUTE", "BLOCKS")

settings = os.environ | {f"COINCHE_LIMIT_{name}": "100" for name in LIMITS}
serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, env=settings) as server:
    print(json.dumps({"a server with limits on the queue starts": "http://" in server.stdout.readline()}))
    server.terminate()
    server.communicate()
