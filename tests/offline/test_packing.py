"""The engine's files. Like `coinche site`, these ask the package registries the first time."""

import gzip
import json

import pytest

from coinche.offline.packing import MANIFEST, pins, sources, write_engine
from coinche.offline.packing.library import unzipped
from coinche.offline.packing.sources import own_sources


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    write_engine(folder := tmp_path_factory.mktemp("engine"))
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def package(tmp_path, monkeypatch):
    """Writes a package in place of ours, from the source of each file."""

    def write(files):
        for name, source in {"__init__.py": "", "offline/__init__.py": "", **files}.items():
            (path := tmp_path / "coinche" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(source.encode())

    monkeypatch.setattr(sources, "_SOURCE", tmp_path)
    return write


def test_it_is_the_same_each_time(folder, tmp_path):
    engine = write_engine(tmp_path)
    assert contents(tmp_path) == contents(folder)
    assert {*engine.files} == {*contents(folder)}
    assert json.loads((folder / MANIFEST).read_bytes())["version"] == engine.version


def test_a_change_to_our_code_is_a_new_version_and_one_new_file(folder, package, tmp_path):
    package({"offline/boot.py": "changed = True"})
    engine = write_engine(tmp_path / "engine")
    assert engine.version != json.loads((folder / MANIFEST).read_bytes())["version"]
    assert [name.partition("-")[0] for name in {*engine.files} - {*contents(folder)}] == ["game"]


def test_it_leaves_the_pages_a_megabyte_of_the_eight(folder):
    sizes = [len(data if name.endswith(".bin") else gzip.compress(data, 6)) for name, data in contents(folder).items()]
    assert sum(sizes) < 7_000_000


def test_the_server_and_the_expert_are_left_out(folder):
    names = unzipped(gzip.decompress(next(folder.glob("game-*")).read_bytes()))
    assert {"coinche/live/room.py", "coinche/bots/seasoned/cards.py"} <= names.keys()
    assert not [name for name in names if name.startswith(("coinche/server/", "coinche/offline/packing/"))]
    assert "coinche/bots/expert/cards.py" not in names


def test_each_library_has_its_licence(folder):
    notices = (folder / "licences.txt").read_text("utf-8")
    assert all(f"{pin.project} {pin.version}\n" in notices for pin in pins.WHEELS)
    assert "Mozilla Public License" in notices
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in notices


def test_what_the_engine_can_import_is_packed_and_nothing_else(package):
    package(
        {
            "offline/answering/__init__.py": "from coinche.a import b, v\r\nif TYPE_CHECKING:\n  import coinche.hinted",
            "offline/answering/unnamed.py": "def later():\n  import coinche.lazy, coinche.heavy",
            "a/__init__.py": "import pydantic, json",
            "a/b.py": "",
            "a/weights.json": "[]",
            "a/unused.py": "",
            "hinted.py": "",
            "lazy.py": "",
            "heavy.py": "from coinche import heavier",
            "heavier.py": "import numpy.random",
        }
    )
    modules, files = own_sources(["pydantic"])
    packed = ["a", "a.b", "lazy", "offline", "offline.answering", "offline.answering.unnamed"]
    assert modules == ["coinche", *(f"coinche.{name}" for name in packed)]
    assert [name for name in files if not name.endswith(".py")] == ["coinche/a/weights.json"]
    assert not any(b"\r" in content for content in files.values())


def test_an_engine_that_needs_what_a_browser_lacks_is_refused(package):
    package({"offline/answering/__init__.py": "import coinche.heavy", "heavy.py": "import numpy"})
    with pytest.raises(ImportError, match=r"coinche\.offline\.answering needs numpy"):
        own_sources([])
