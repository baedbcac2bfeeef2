"""A browser with no pages: its cookies, and the requests that our pages would send."""

import httpx

from tests.serving import Client, new_key


class Browser:
    def __init__(self, server, cookies=None):
        self.server, self.cookies = server, httpx.Cookies() if cookies is None else cookies

    def request(self, method, path, body=None, headers=None):
        request = httpx.Request(
            method,
            self.server.url + path,
            json=body,
            headers={"Coinche-Page": "1", **(headers or {})},
            cookies=self.cookies,
        )
        answer = self.server.http.send(request)
        self.cookies.extract_cookies(answer)
        # Other tests share that client, and must not become this player.
        self.server.http.cookies.clear()
        return answer

    def ask(self, path="", body=None, method="POST"):
        """The answer of a route under /page/me, which must agree."""
        answer = self.request(method, f"/page/me{path}", body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def get(self, path=""):
        return self.ask(path, method="GET")

    def become(self, name="Odile"):
        self.ask("", {"name": name, "key": new_key()})
        return self

    def try_to_sit(self, table, seat, name="Odile", **body):
        body = {"name": name, "key": new_key(), "player_key": new_key(), **body}
        return self.request("POST", f"/page/tables/{table.id}/seats/{seat}", body)

    def sit(self, table, seat, name="Odile", **body):
        answer = self.try_to_sit(table, seat, name, **body)
        assert answer.status_code == 200, answer.text
        return Client(self.server, table.id, answer.json()["token"])

    def at(self, table, right="token"):
        """The client for what its player has at this table: a spectator, if nothing."""
        return Client(self.server, table.id, self.ask(f"/seats/{table.id}")[right])

    def take_in(self, *clients, sheets=(), ticket=None):
        tables = {each.id: {"secrets": [ticket or each.token], "visited": 1e9} for each in clients}
        return self.ask("/holdings", {"tables": tables, "sheets": dict(sheets)})

    def use(self, secret, kind="code"):
        return self.request("POST", "/page/me/link", {"kind": kind, "secret": secret})

    def join(self, other):
        """Becomes a device of the other's player."""
        answer = self.become(None).use(other.ask("/code")["code"])
        assert answer.status_code == 200, answer.text
        return self

    def sign_out(self, other):
        (device,) = (each["id"] for each in other.get("/devices")["devices"] if each["here"])
        self.ask(f"/devices/{device}/sign-out")

    def matches(self):
        return self.request("GET", f"/api/players/{self.get()['id']}").json()["matches"]


def abandon(host, match=1):
    """The quickest way for a match to end."""
    assert host.page("/abandon", {"match": match}).status_code == 200
