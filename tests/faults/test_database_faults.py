import resource
from contextlib import contextmanager
from functools import partial

import pytest

from coinche.game.seats import Seat
from tests.serving import BOTS, at_once, error_of, new_key, receive


@contextmanager
def full_disk(server):
    if server.database.name == "postgresql":
        # The other tests share this PostgreSQL, so its disk cannot really be filled.
        with server.database.full_for("events"):
            yield
        return
    # The server can write only to the first 8 KB of a file. That stops the database, and leaves room for the log.
    before = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (8192, before[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, before)


def locked_database(server):
    return server.database.locked()


@pytest.mark.parametrize("fault", [full_disk, locked_database])
def test_a_fault_gives_503_and_play_resumes(new_server, fault):
    with new_server() as server:
        host, people = server.seat_four()
        first, second, *_ = (people[seat] for seat in Seat(host.view()["turn"]).round)
        bots = server.open_table(bots={"S": "club", **BOTS}, pace="fast")
        before, key = first.view(), new_key()
        with first.socket() as socket:
            receive(socket)
            with fault(server):
                refused, unopened = at_once(
                    [partial(first.act, "80H", before["version"], key), partial(server.http.post, "/api/tables")]
                )
                assert (error_of(refused), refused.headers["Retry-After"]) == ((503, "unavailable"), "1")
                assert "Nothing is lost" in refused.json()["message"]
                assert error_of(unopened) == (503, "unavailable")
                assert first.view() == before
                with second.socket() as other:
                    assert receive(other)["version"] == before["version"]
                stalled = bots.view()["version"]
            played = first.act("80H", before["version"], key).json()
            assert receive(socket) == played and played["version"] == before["version"] + 1
        bots.view_when(lambda view: view["version"] > stalled)
        assert "The database is unavailable" in server.log.read_text()
        server.kill()
        server.start()
        assert first.view() == played
