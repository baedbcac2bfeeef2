"""A client for a concours on a real server."""

from dataclasses import dataclass, replace

from tests.serving import Server, new_key


def done(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


def refusal(answer):
    return answer.status_code, answer.json().get("reason")


@dataclass
class Holder:
    """The holder of one link; anyone with None."""

    server: Server
    id: str
    token: str | None = None

    def request(self, method, path="", body=None, prefix="api", key=None):
        headers = {"Coinche-Page": "1"} | ({"Authorization": f"Bearer {self.token}"} if self.token else {})
        headers |= {"Coinche-Key": key} if key else {}
        return self.server.http.request(method, f"/{prefix}/concours/{self.id}{path}", json=body, headers=headers)

    def view(self):
        return done(self.request("GET"))

    def read(self, path=""):
        return self.request("GET", path, prefix="page")

    def hall(self):
        return done(self.read())

    def post(self, path, key=None, /, **body):
        return self.request("POST", path, body, "page", key)

    def in_round(self, number, path, key=None, /, **body):
        return self.post(f"/rounds/{number}{path}", key, **{"drawn": self.hall()["rounds"][number - 1]["drawn"]} | body)

    def holding(self, token):
        return replace(self, token=token)

    def enter(self, name, key=None):
        return self.request("POST", "/teams", {"name": name, "key": key or new_key()})

    def draw(self, key=None):
        return self.request("POST", "/rounds", {"key": key or new_key()})

    def put(self, number, table, scores):
        return self.request("PUT", f"/rounds/{number}/tables/{table}", {"scores": scores})

    def link(self, role, **body):
        return self.holding(done(self.post("/links", key=new_key(), role=role, **body))["token"])


def open_concours(server, teams=0, prefix="api", **body):
    """Returns its organiser, and its teams by their ids."""
    opened = server.http.post(f"/{prefix}/concours", json={"name": "Fête du village", **body})
    organiser = Holder(server, **done(opened))
    entries = [done(organiser.enter(f"Team {number}")) for number in range(1, teams + 1)]
    return organiser, {entry["team"]: organiser.holding(entry["token"]) for entry in entries}


def open_online(server, teams=0, deals=1, plan=None, **online):
    plan = {"online": {"pace": "instant", **online}, **(plan or {})}
    return open_concours(server, teams, "page", rules={"deals": deals}, plan=plan)


def enter_bots(organiser, *levels):
    for level in levels:
        done(organiser.request("POST", "/teams", {"name": "Bots", "key": new_key(), "bot": level}))


def sit(team, table, seat, key=None, **body):
    headers = {"Coinche-Page": "1"} | ({"Authorization": f"Bearer {team.token}"} if team.token else {})
    path = f"/api/tables/{table['id']}/seats/{seat}"
    return team.server.http.post(path, json={"key": key or new_key(), **body}, headers=headers)


def in_turn(view):
    """The sitters, from the viewer's own seat round the table."""
    first = "SENW".index(view["seat"])
    return [view["seats"][seat] for seat in "SENWSEN"[first : first + 4]]
