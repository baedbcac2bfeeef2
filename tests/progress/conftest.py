import pytest

from coinche.progress import noting
from tests.databases import SqliteDatabase
from tests.tables.conftest import seeded_deals  # noqa: F401


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(noting, "_REST", 0)


@pytest.fixture
def sqlite(tmp_path):
    return SqliteDatabase(tmp_path / "coinche.db")
