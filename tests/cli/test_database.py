import threading

from tests.cli.running import coinche, coinche_here
from tests.forking import ForkedServer
from tests.serving import BOTS, Client, play

TABLES = ("logs", "events", "snapshots", "archive", "aliases")


def test_a_backup_of_a_live_server_is_a_whole_database(tmp_path):
    (copy := tmp_path / "copy").mkdir()
    with ForkedServer(tmp_path) as server:
        player = server.open_table(bots=BOTS, rules={"target": 100_000}).join("S")
        before, done = play({"S": player}, lambda view: view["deal"] == 2), threading.Event()
        (playing := threading.Thread(target=play, args=({"S": player}, lambda _: done.is_set()))).start()
        code, _, err = coinche("backup", copy / "coinche.db", "--database", server.database.url)
        done.set()
        playing.join()
        record = player.request("GET", "/record").json()
    assert (code, err, [file.name for file in copy.iterdir()]) == (0, "", ["coinche.db"])
    assert (copy / "coinche.db").stat().st_mode & 0o077 == 0
    with ForkedServer(copy) as restored:
        again = Client(restored, player.id, player.token)
        kept = again.request("GET", "/record").json()["deals"]
        assert again.view()["version"] >= before["version"]
        assert kept and kept[0] == record["deals"][0]


def test_a_backup_replaces_nothing_and_invents_nothing(tmp_path):
    (old := tmp_path / "old.db").write_text("precious")
    (empty := tmp_path / "empty.db").touch()
    for target, source, message in [
        (old, old, "exists already"),
        (tmp_path / "new.db", tmp_path / "typo.db", "There is no database"),
        (tmp_path / "new.db", old, "not a database"),
        (tmp_path / "new.db", empty, "not a Coinche database"),
        (tmp_path / "no/new.db", old, "There is no folder"),
    ]:
        code, out, err = coinche_here("backup", target, "--database", f"sqlite:///{source}")
        assert (code, out, len(err.splitlines())) == (2, "", 1) and message in err
    assert sorted(file.read_text() for file in tmp_path.iterdir()) == ["", "precious"]


def test_a_move_takes_everything_and_the_match_goes_on(tmp_path, on_postgres):
    with ForkedServer(tmp_path) as server:
        _, people = server.seat_four(rules={"target": 100_000})
        play(people, lambda view: view["deal"] == 2 and view["trick"])
        before = people["S"].view()
    move = ("move", on_postgres.url, "--database", server.database.url)
    assert coinche(*move)[::2] == (0, "")
    for table in TABLES:
        rows = [set(database.query(f"SELECT * FROM {table}")) for database in (server.database, on_postgres)]
        assert rows[0] == rows[1] != set()
    code, _, err = coinche(*move)
    assert code == 2 and "holds tables already" in err
    with ForkedServer(tmp_path, database=on_postgres) as moved:
        people = {seat: Client(moved, person.id, person.token) for seat, person in people.items()}
        assert people["S"].view() == before
        play(people, lambda view: view["deal"] == 3)
