from itertools import cycle

import pytest

from tests.databases import PostgresDatabase
from tests.forking import ForkedServer
from tests.serving import Server


class InTurn(Server):
    """A balancer that sends each request to the next node."""

    def __init__(self, nodes):
        self.database, self._nodes = nodes[0].database, cycle(nodes)

    @property
    def http(self):
        return next(self._nodes).http


@pytest.fixture(scope="session")
def nodes(postgres, tmp_path_factory):
    database = PostgresDatabase(postgres.create())
    first, second = (ForkedServer(tmp_path_factory.mktemp("queue"), database=database) for _ in range(2))
    with first, second:
        yield first, second


@pytest.fixture(params=["sqlite", "two nodes"])
def site(request):
    """A server with an empty queue, and then two on PostgreSQL."""
    site = request.getfixturevalue("server") if request.param == "sqlite" else InTurn(request.getfixturevalue("nodes"))
    site.database.query("DELETE FROM queue")
    yield site
    site.database.query("DELETE FROM queue")
