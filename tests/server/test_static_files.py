import http.client
import re
from pathlib import Path

import pytest

import coinche.server
from tests.serving import Server, error_of

STATIC = Path(coinche.server.__file__).parent / "static"
FONT = next(STATIC.glob("*.woff2")).name
TYPES = {
    "app.js": "text/javascript",
    "style.css": "text/css",
    "courts/KH.svg": "image/svg+xml",
    "icon-180.png": "image/png",
    "app.webmanifest": "application/manifest+json",
    FONT: "font/woff2",
}


@pytest.mark.parametrize(
    ("path", "name"),
    [("/static/app.js", "app.js"), ("/t/any", "index.html"), ("/service-worker.js", "service-worker.js")],
)
def test_a_file_is_kept_by_the_browser_but_checked_each_time(server, path, name):
    plain = server.http.get(path, headers={"Accept-Encoding": "identity"})
    unstamped = re.sub(rb'(?<=<html) data-site="offering" data-build="\w{16}"', b"", plain.content)
    assert (unstamped, plain.headers["Cache-Control"]) == ((STATIC / name).read_bytes(), "no-cache")
    again = server.http.get(path, headers={"If-None-Match": plain.headers["ETag"]})
    assert (again.status_code, again.headers["Cache-Control"]) == (304, "no-cache")
    assert "script-src 'self'" in plain.headers["Content-Security-Policy"]
    assert server.http.head(path).status_code == 200


def test_a_script_is_compressed_for_those_who_can_take_it(server):
    zipped = server.http.get("/static/app.js", headers={"Accept-Encoding": "gzip, br"})
    assert (zipped.headers["Content-Encoding"], zipped.headers["Vary"]) == ("gzip", "Accept-Encoding")
    assert zipped.content == (STATIC / "app.js").read_bytes() and zipped.num_bytes_downloaded < len(zipped.content) / 2


def test_files_have_their_types_even_where_the_system_has_them_wrong(tmp_path):
    wrong = "import mimetypes\nfor each in '.js .css .svg .woff2 .webmanifest'.split(): mimetypes.add_type('a/b', each)"
    (tmp_path / "sitecustomize.py").write_text(wrong)
    with Server(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as server:
        found = {name: server.http.get(f"/static/{name}").headers["Content-Type"].split(";")[0] for name in TYPES}
    assert found == TYPES


@pytest.mark.parametrize("name", ["missing.js", "", "courts", "%2e%2e/app.py", "app.js%00"])
def test_nothing_else_is_served(server, name):
    assert error_of(server.http.get(f"/static/{name}")) == (404, "not_found")


def test_a_path_cannot_climb_out_of_the_folder(server):
    assert (STATIC / "../app.py").is_file()
    # httpx would tidy the path before sending it.
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    connection.request("GET", "/static/../app.py")
    assert connection.getresponse().status == 404
    connection.close()
