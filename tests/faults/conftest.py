"""Every test here runs on both databases."""

import pytest

from tests.databases import PostgresDatabase
from tests.forking import ForkedServer


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_server(request, tmp_path_factory):
    """Makes servers that are not yet started, each on an empty database."""
    postgres = request.getfixturevalue("postgres") if request.param == "postgresql" else None

    def new_server(*arguments, **options):
        database = postgres and PostgresDatabase(postgres.create())
        return ForkedServer(tmp_path_factory.mktemp("faults"), *arguments, database=database, **options)

    return new_server


@pytest.fixture(scope="session")
def server(new_server):
    with new_server() as running:
        yield running
