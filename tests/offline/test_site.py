"""What `coinche site` writes, and what it leaves alone. `tests/webdriver/test_offline.py` plays on the result."""

import errno
import json
import os
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest

from coinche.offline import version
from coinche.offline.packing import PackingError
from coinche.offline.site import FolderInUse, site_files, write_site
from coinche.offline.version import digest, read_files
from tests.cli.running import coinche_here

OLD, NEW = (site_files(version.page_files() | {"engine/game.bin": engine}) for engine in (b"old", b"new"))


def build_of(files):
    return json.loads(files["offline.json"])["build"]


def is_whole(folder):
    """Whether all that the page and the listing name is there, as it should be."""
    files = read_files(folder)
    listed = json.loads(files["offline.json"])["files"]
    linked = re.findall(r'(?:src|href)="([^"]+)"', files["index.html"].decode())
    return set(linked) <= files.keys() and all(digest(files[name]) == listed[name]["sha256"] for name in listed)


@pytest.fixture
def site(tmp_path):
    write_site(tmp_path / "site", OLD)
    return tmp_path / "site"


@pytest.fixture
def small_engine(monkeypatch):
    monkeypatch.setattr(version, "engine_files", lambda: {"engine/game.bin": b"new"})


def test_a_site_names_no_path_of_its_own_and_carries_its_policy(site):
    page = OLD["index.html"].decode()
    assert is_whole(site) and json.loads(OLD["offline.json"])["page"] == page
    assert page.index("Content-Security-Policy\" content=\"default-src 'none'") < page.index("<link")
    manifest, address = json.loads(OLD["static/app.webmanifest"]), "https://host/a/b/static/app.webmanifest"
    assert {urljoin(address, manifest[key]) for key in ("start_url", "scope")} == {"https://host/a/b/"}
    assert {urljoin("static/", icon["src"]) for icon in manifest["icons"]} < OLD.keys()
    # GitHub Pages would leave out a name that starts with either.
    assert [name for name in OLD if re.search(r"(^|/)[._]", name)] == []


def test_two_versions_share_no_address_but_those_that_lead_to_the_rest():
    assert {name for name in OLD.keys() & NEW.keys() if OLD[name] != NEW[name]} == {"index.html", "offline.json"}
    assert site_files(version.page_files() | {"engine/game.bin": b"old"}) == OLD


def test_an_older_site_is_replaced_and_the_owners_files_stay(site):
    own = {"CNAME": b"cards.example", ".git/HEAD": b"x", "about.html": b"Us", f"static/{build_of(OLD)}/note": b"!"}
    changed = {f"static/{build_of(OLD)}/style.css": b"body { color: pink }"}
    for name, content in (own | changed).items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(content)
    write_site(site, NEW)
    assert read_files(site) == NEW | own | changed


def test_nothing_is_left_of_an_older_site(site):
    write_site(site, NEW)
    write_site(site, NEW)
    assert read_files(site) == NEW and not (site / "static" / build_of(OLD)).exists()


def test_a_page_that_its_owner_has_changed_is_not_overwritten(site):
    (site / "index.html").write_text("Mine")
    with pytest.raises(FolderInUse, match=r"index\.html is not as Coinche wrote it"):
        write_site(site, NEW)
    assert read_files(site) == OLD | {"index.html": b"Mine"}


def test_a_receipt_cannot_name_a_file_outside_the_folder(site):
    (outside := site.parent / "letter").write_bytes(b"Dear")
    names = ["offline.json", "../letter", "static/../../letter", str(outside)]
    (site / "static/other").mkdir()
    (site / "static/other/written.json").write_text(json.dumps(dict.fromkeys(names, digest(b"Dear"))))
    write_site(site, NEW)
    assert outside.read_bytes() == b"Dear"


@pytest.mark.parametrize("step", ["write_bytes", "replace", "unlink"])
@pytest.mark.parametrize("allowed", [0, 3, -1])
def test_a_failure_at_any_step_leaves_a_whole_site_and_the_next_run_ends_the_work(site, monkeypatch, step, allowed):
    real, calls = getattr(Path, step), []
    allowed %= len(OLD.keys() - NEW.keys()) if step == "unlink" else len(NEW)

    def failing(*arguments):
        if len(calls) == allowed:
            raise OSError(errno.ENOSPC, "No space left on device")
        calls.append(real(*arguments))

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, step, failing)
        write_site(site, NEW)
    assert is_whole(site)
    assert step != "write_bytes" or read_files(site) == OLD
    write_site(site, NEW)
    assert read_files(site) == NEW


@pytest.mark.parametrize("there", [[], [".git", "CNAME"]])
def test_the_command_writes_files_that_a_web_server_may_read(tmp_path, small_engine, there):
    folder = tmp_path / "a new" / "site"
    for name in there:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    status, said, _ = coinche_here("site", folder)
    assert (status, read_files(folder)) == (0, NEW | dict.fromkeys(there, b"")) and str(folder) in said
    (usual := tmp_path / "usual").touch()
    assert {(folder / name).stat().st_mode for name in NEW} == {usual.stat().st_mode}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        (".", "holds no Coinche site, but other files, such as letter"),
        ("letter", "letter is not a folder"),
        ("letter/site", f"Cannot write the site to letter/site: {os.strerror(errno.ENOTDIR)}"),
        ("", "name is empty"),
    ],
)
def test_the_command_refuses_in_a_line_and_changes_nothing(tmp_path, monkeypatch, small_engine, name, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "letter").write_bytes(b"Dear")
    status, said, error = coinche_here("site", name)
    assert (status, said, error.count("\n")) == (2, "", 1) and complaint in error
    assert read_files(tmp_path) == {"letter": b"Dear"}


def test_a_failed_download_leaves_the_older_site(site, monkeypatch):
    def unreachable():
        raise PackingError("Could not download it")

    monkeypatch.setattr(version, "engine_files", unreachable)
    assert coinche_here("site", site) == (2, "", "coinche: Could not download it\n")
    assert read_files(site) == OLD
