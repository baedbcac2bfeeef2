"""Pages in the queue, as the server sees them."""

from itertools import count

from tests.serving import new_key, new_player, wait_until


def ok(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()


class Waiter:
    """One page of a player, who is new unless given."""

    def __init__(self, server, name="Player", player=None):
        self.server, self.player = server, player or new_player(server, name)
        self.key, self.beats = new_key(), count(1)

    def post(self, route, **body):
        return self.player.request("POST", f"/page/quick/{route}", {"key": self.key, **body})

    def enter(self, preset="standard", **body):
        assert ok(self.post("enter", preset=preset, **body)) == {"table": None}
        return self

    def report(self, **body):
        return ok(self.post("report", **{"beat": next(self.beats), **body}))

    def table(self, **body):
        return self.report(**body)["table"]


def seated(waiters, **body):
    """They report until each has a table. Returns the ids. Any faster, a long wait would pass the limit on reports."""
    return wait_until(lambda: all(found := [waiter.table(**body) for waiter in waiters]) and found, every=0.03)


def four_at_a_table(server, names="ABCD"):
    waiters = [Waiter(server, name).enter() for name in names]
    (table,) = set(seated(waiters))
    return table, [waiter.player for waiter in waiters]


def let_pass(server, seconds, *columns):
    server.database.query(f"UPDATE queue SET {', '.join(f'{name} = {name} - {seconds}' for name in columns)}")


def merge(former, heir):
    """The former's only device becomes one of the heir's."""
    code = ok(heir.request("POST", "/page/me/code"))["code"]
    ok(former.request("POST", "/page/me/link", {"kind": "code", "secret": code}))
