import gzip

import pytest
from fastapi import HTTPException, Request

from coinche.server.routes import pages


@pytest.fixture(autouse=True)
def built(tmp_path, monkeypatch):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/app.js").write_text("play()")
    (tmp_path / "outside.txt").write_text("private")
    monkeypatch.setattr(pages, "_FOLDER", tmp_path / "static")
    pages._paths.cache_clear()
    yield
    pages._paths.cache_clear()


def get(name, **headers):
    raw = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return pages.static(Request({"type": "http", "headers": raw}), name)


def test_a_file_is_typed_compressed_and_cached():
    plain = get("app.js")
    assert (plain.body, plain.media_type) == (b"play()", "text/javascript")
    assert gzip.decompress(get("app.js", accept_encoding="gzip, br").body) == b"play()"
    assert get("app.js", if_none_match=plain.headers["ETag"]).status_code == 304


@pytest.mark.parametrize("name", ["missing.js", "../outside.txt", ""])
def test_nothing_else_is_served(name):
    with pytest.raises(HTTPException, match="404"):
        get(name)
