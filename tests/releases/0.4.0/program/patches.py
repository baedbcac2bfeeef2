"""Playing a deal on a socket with patches."""

import json
import subprocess
import sysconfig
from pathlib import Path

import httpx
from websockets.sync.client import connect

answers = {}


class Client:
    def __init__(self, socket, token):
        self.socket, self.exact = socket, True
        socket.send(json.dumps({"token": token, "patches": True}))
        self.view = json.loads(socket.recv(60))

    def read(self):
        message = json.loads(self.socket.recv(60))
        if "changed" in message:
            self.exact &= all(value != self.view[name] for name, value in message["changed"].items())
            self.view |= message["changed"]
            self.exact &= self.view["version"] == message["version"]
        return message

    def next(self, field):
        while field not in (message := self.read()):
            pass
        return message

    def ask(self, **body):
        self.socket.send(json.dumps(body))
        return self.next("key")


def refusal(answer):
    return [answer["key"], answer["code"], bool(answer["message"])]


serve = [Path(sysconfig.get_path("scripts"), "coinche"), "serve", "--port", "0", "--database", "a.db"]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = server.stdout.readline().split()[-1]
        http = httpx.Client(base_url=address, timeout=60, trust_env=False)
        terms = {"pace": "instant", "bots": dict.fromkeys("ENW", "beginner")}
        table = f"/api/tables/{http.post('/api/tables', json=terms).json()['id']}"
        token = http.post(f"{table}/seats/S", json={"key": "1" * 16}).json()["token"]
        seat, live = {"Authorization": f"Bearer {token}"}, f"ws{address.removeprefix('http').rstrip('/')}{table}/live"
        with connect(live, proxy=None, max_queue=None) as own, connect(live, proxy=None, max_queue=None) as other:
            south, spectator = Client(own, token), Client(other, None)
            answers["the first message is the view"] = set(south.view) == set(http.get(table).json())
            answered = []
            while south.view["turn"]:
                if south.view["turn"] != "S":
                    south.read()
                    continue
                version = south.view["version"]
                move = {"action": south.view["legal"][0], "version": version, "key": f"{version:016}"}
                answer = south.ask(**move)
                answered.append(answer["key"] == move["key"] and version < answer["version"] <= south.view["version"])
            answers["each action is answered with its key, after its patch"] = set(answered) == {True}
            answers["a patch holds only what differs"] = south.exact
            answers["the patches add up to the view"] = south.view == http.get(table, headers=seat).json()

            version, key = south.view["version"], "2" * 16
            answers["the same again"] = south.ask(**move)["version"] == version
            answers["the same by POST"] = http.post(f"{table}/actions", json=move, headers=seat).status_code
            answers["stale"] = refusal(south.ask(action="ready", version=0, key=key))
            answers["illegal"] = refusal(south.ask(action="pass", version=version, key=key))
            answers["malformed"] = refusal(south.ask(action="ready", key=key))
            answers["with no key"] = refusal(south.ask())
            answers["by a spectator"] = refusal(spectator.ask(action="ready", version=version, key=key))
            heartbeat = south.next("heartbeat")
            answers["a heartbeat"] = [heartbeat["heartbeat"] == version, "version" in heartbeat]
            answers["with entropy"] = "version" in south.ask(action="ready", version=version, key=key, entropy="luck")
    finally:
        server.terminate()
print("{", ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in answers.items()), "}", sep="\n")
