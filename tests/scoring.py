"""A client of the score sheet."""

from dataclasses import dataclass, field

from tests.serving import Server, new_key


def took(takers, bid, points, **more):
    return {"takers": takers, "bid": bid, "points": {takers: points}, **more}


def penalty(at_fault, points=160, as_deal=True, reason=""):
    return {"penalty": {"at_fault": at_fault, "points": points, "as_deal": as_deal, "reason": reason}}


@dataclass
class Scorer:
    server: Server
    id: str
    token: str
    writer: str = field(default_factory=new_key)

    @classmethod
    def open(cls, server, **body):
        answer = server.http.post("/page/sheets", json=body)
        assert answer.status_code == 200, answer.text
        return cls(server, **answer.json())

    @property
    def link(self):
        return f"/sheet/{self.id}#write={self.token}"

    def another(self, server=None):
        return Scorer(server or self.server, self.id, self.token)

    def sheet(self, seen=0):
        return self.server.http.get(f"/page/sheets/{self.id}", params={"seen": seen}).json()

    def post(self, route, body):
        headers = {"Authorization": f"Bearer {self.token}", "Coinche-Page": "1"}
        return self.server.http.post(f"/page/sheets/{self.id}/{route}", json=body, headers=headers)

    def write(self, entry, seen=None, **body):
        seen = self.sheet()["version"] if seen is None else seen
        return self.post("lines", {"key": new_key(), "writer": self.writer, "seen": seen, "entry": entry, **body})

    def add(self, entry, **body):
        answer = self.write(entry, **body)
        assert answer.status_code == 200, answer.text
        return answer.json()
