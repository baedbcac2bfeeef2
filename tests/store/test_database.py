import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from coinche.store.database import BadDatabase, open_database, writing
from coinche.store.schema import metadata


def create(path):
    open_database(f"sqlite:///{path}").dispose()
    return path


def test_the_migrations_build_the_schema(database):
    engine = open_database(database.url)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        connection.exec_driver_sql("DROP INDEX ix_events_key")
        assert compare_metadata(MigrationContext.configure(connection), metadata) != []
    engine.dispose()


def test_a_commit_reaches_the_disk(tmp_path):
    engine = open_database(f"sqlite:///{tmp_path}/a.db")
    with engine.connect() as connection:
        names = ("journal_mode", "synchronous", "fullfsync")
        settings = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
    engine.dispose()
    assert settings == ["wal", 2, 1]


@pytest.mark.parametrize("name", ["new/folder/a.db", "who?.db", "100%25 sûr #1.db"])
def test_the_file_is_the_one_named_and_is_private(tmp_path, name):
    path = create(create(tmp_path / name))
    assert path.stat().st_size > 0
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    create("~/a.db")
    assert (tmp_path / "home/a.db").exists()


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    path = create(tmp_path / "a.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(BadDatabase, match=r"newer release \(schema 9999\): upgrade coinche"):
        create(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("damage", "cause"),
    [(lambda data: b"Dear diary, " * 100, "not a database"), (lambda data: data[:5000], "malformed")],
)
def test_a_corrupt_database_is_refused_and_left_alone(tmp_path, damage, cause):
    path = create(tmp_path / "a.db")
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(BadDatabase, match=f"Cannot open the database .*a.db: .*{cause}"):
        create(path)
    assert path.read_bytes() == damaged


def test_a_newer_postgres_is_refused(on_postgres):
    open_database(on_postgres.url).dispose()
    on_postgres.query("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadDatabase, match=r"newer release \(schema 9999\): upgrade coinche"):
        open_database(on_postgres.url)


def test_a_missing_postgres_database_is_named_without_its_password(on_postgres):
    url = on_postgres.url.replace("@", ":hunter2@") + "_gone?password=hunter2"
    with pytest.raises(BadDatabase, match=r"Cannot open the database postgresql://.*_gone.* does not exist") as refused:
        open_database(url)
    assert "hunter2" not in str(refused.value)


def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.34.1")
    with pytest.raises(BadDatabase, match=r"has SQLite 3\.34\.1\. Use one with 3\.37 or newer"):
        open_database(f"sqlite:///{tmp_path}/a.db")
    assert list(tmp_path.iterdir()) == []


def test_a_failed_transaction_leaves_nothing(database):
    engine = open_database(database.url)
    with pytest.raises(KeyError), writing(engine) as connection:
        connection.exec_driver_sql("INSERT INTO logs (id, version) VALUES ('a', 1)")
        raise KeyError
    with writing(engine) as connection:
        connection.exec_driver_sql("INSERT INTO logs (id, version) VALUES ('b', 1)")
    engine.dispose()
    assert database.query("SELECT id FROM logs") == [("b",)]


def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(BadDatabase, match="Cannot open the database"):
        create(tmp_path)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("coinche.db", "must be a URL"),
        ("sqlite://coinche.db", "three slashes"),
        ("sqlite:///", "needs a file"),
        ("sqlite:///:memory:", "needs a file"),
        ("postgresql://ana:hunter2@127.0.0.1:port/x", "Write postgresql://USER"),
        ("postgresql://ana:x@hunter2@127.0.0.1/x", "as %40"),
        ("mysql://ana:hunter2@127.0.0.1/x", "A mysql database is not supported"),
    ],
)
def test_a_bad_url_says_what_is_wanted(url, message):
    with pytest.raises(BadDatabase, match=message) as refused:
        open_database(url)
    assert "hunter2" not in str(refused.value)
