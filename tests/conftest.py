import pytest

from benchmarks.postgres import Postgres
from tests.databases import PostgresDatabase, SqliteDatabase
from tests.forking import ForkedServer
from tests.static_host import engine_files

pytest.register_assert_rewrite("tests.faults.crashing", "tests.faults.leaks", "tests.quick.waiters")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real server for the tests that neither stop it nor change its limits."""
    with ForkedServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def on_postgres(postgres):
    url = postgres.create()
    yield PostgresDatabase(url)
    postgres.drop(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """An empty database of each kind in turn."""
    return (
        SqliteDatabase(tmp_path / "coinche.db") if request.param == "sqlite" else request.getfixturevalue("on_postgres")
    )


@pytest.fixture(autouse=True)
def _nobody_is_signed_in(request):
    """Tests share a server's client, which would otherwise keep the cookie of an earlier test's player."""
    if "server" in request.fixturenames:
        request.getfixturevalue("server").http.cookies.clear()


@pytest.fixture(scope="session")
def packed_engine(tmp_path_factory):
    """The files of the engine that runs in a browser."""
    return engine_files(tmp_path_factory)
