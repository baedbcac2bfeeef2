"""A concours goes to another server whole, and stays through pruning and erasure."""

import json
import time

import pytest

from coinche.concours.errors import Unfit
from coinche.concours.files import read_file
from coinche.store.database import open_database
from coinche.store.pruning import prune
from tests.concours.hall import Holder, done, open_concours
from tests.forking import ForkedServer
from tests.serving import error_of, new_key, new_player

DRAW_KEY = new_key()


@pytest.fixture(scope="module")
def organiser(server):
    organiser, _ = open_concours(server, 3, rules={"preset": "belote"})
    done(organiser.enter("آس\u200cها"))
    done(organiser.draw(DRAW_KEY))
    done(organiser.put(1, 1, [1010, 700]))
    return organiser


def test_another_server_imports_it_whole_and_keeps_it(organiser, on_postgres, tmp_path):
    steward, data = organiser.link("steward"), organiser.read("/file").content
    assert organiser.token.encode() not in data
    with ForkedServer(tmp_path, database=on_postgres) as other:
        upload = {"content": b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), "headers": {"Coinche-Key": new_key()}}
        opened, again = (done(other.http.post("/page/concours/files", **upload)) for _ in range(2))
        copy, hall = Holder(other, **opened), organiser.hall()
        assert opened == again and copy.hall() == hall | {"version": hall["version"] + 1}
        assert done(copy.read("/trail"))[1:] == done(organiser.read("/trail"))
        done(copy.holding(steward.token).put(1, 2, [1, 2]))
        assert len(done(copy.draw(DRAW_KEY))["rounds"]) == 1
        assert error_of(other.http.post("/page/concours/files", content=data[:-9])) == (422, "invalid")

        kept, player = copy.read("/file").content, new_player(other, "Team 1")
        assert done(player.request("DELETE", f"/api/players/{player.id}"))["done"]
        other.open_table()
        engine = open_database(on_postgres.url)
        assert prune(engine, time.time() + 60, dry_run=False) == (1, 0, 0)
        engine.dispose()
        assert copy.read("/file").content == kept


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"coinche-concours", b"other", "not an exported concours"),
        (b'"version": 1', b'"version": 2', "newer release"),
        (b'"events": ', b'"events": 1', "not whole"),
        (b'"game":"belote"', b'"jeu":"belote"', "Line 2 .* not rules"),
        (b'"game":"belote"', b'"game":"tarot"', "Line 2"),
        (b"Team 2", b"Team\\u0000", "Line 5"),
        (b"Team 2", b"Team\\ud800", "Line 5"),
        (b"Team 2", b"\xff", "Line 5"),
        (b"Team 2", b"T" * 99, "at most 40 characters"),
        (b'"sides":[[', b'"sides":[[9,', "Line 8 .* no team 9"),
        (b'"knockout":false', b'"knockout":true', "Line 8"),
        (b'"table":1', b'"table":3', "Line 9 .* no table 3"),
        (b"[1010,700]", b"[" * 9999, "Line 9"),
        (b'"by":1', b'"by":99', "Line 4 .* no such link"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(organiser, old, new, message):
    with pytest.raises(Unfit, match=message):
        read_file(organiser.read("/file").content.replace(old, new), 40)


def test_no_other_file_passes_for_one():
    for data in (b"", b"\xff\xfe\x00", b"[" * 9999, b"PK\x03\x04", json.dumps({"format": "coinche-concours"}).encode()):
        with pytest.raises(Unfit, match="not an exported concours"):
            read_file(data, 40)
