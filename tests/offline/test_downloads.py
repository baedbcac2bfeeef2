"""The engine's downloads, from registries that are folders of a file server."""

import errno
import hashlib
import os
import socket
from base64 import b64encode
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmarks.probe import Quiet, serving
from coinche.offline import packing
from coinche.offline.packing import PackingError, downloads, registries, write_engine
from coinche.offline.packing.downloads import download
from coinche.offline.packing.pins import Pin

CONTENT = b"a release" * 100
TARBALL = Pin("npm", "cards", "1.0", hashlib.sha256(CONTENT).hexdigest())
WHEEL = Pin("pypi", "card-games", "2.0", TARBALL.sha256)
both = pytest.mark.parametrize("pin", [TARBALL, WHEEL], ids=["npm", "pypi"])


@pytest.fixture(autouse=True)
def no_settings(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.upper().startswith(("PIP_", "UV_", "NPM_CONFIG_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    folder = tmp_path / "mirror"
    mirror = SimpleNamespace(asked=[], missing_bytes=0, listing=folder / "simple/card-games/index.html")
    mirror.files = {TARBALL: folder / "npm/cards/-" / TARBALL.file, WHEEL: folder / "files" / WHEEL.file}
    for path in (*mirror.files.values(), mirror.listing):
        path.parent.mkdir(parents=True)
        path.write_bytes(CONTENT)
    links = (f"../../files/{name}#sha256=0" for name in (f"other_{WHEEL.file}", WHEEL.file))
    mirror.listing.write_text("".join(f'<a href="{link}">a file</a>' for link in links))

    class Noting(Quiet):
        def send_head(self):
            mirror.asked.append(self.headers["Authorization"])
            return super().send_head()

        def send_header(self, name, value):
            super().send_header(name, int(value) + mirror.missing_bytes if name == "Content-Length" else value)

    with serving(folder, Noting) as mirror.url, serving(folder, Noting) as mirror.other_url:
        point_at(monkeypatch, mirror.url)
        yield mirror


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def point_at(monkeypatch, url):
    monkeypatch.setenv("PIP_INDEX_URL", f"{url}simple")
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{url}npm/")


@both
def test_a_file_is_downloaded_once(mirror, cache, pin):
    assert download(pin, cache) == CONTENT
    mirror.asked.clear()
    assert download(pin, cache) == CONTENT
    assert not mirror.asked


@both
def test_a_damaged_copy_in_the_cache_is_replaced(mirror, cache, pin):
    download(pin, cache)
    (cache / pin.file).write_bytes(CONTENT[:-1])
    assert download(pin, cache) == (cache / pin.file).read_bytes() == CONTENT


@both
def test_a_file_with_another_hash_is_refused_and_not_kept(mirror, cache, pin):
    mirror.files[pin].write_bytes(b"another release")
    with pytest.raises(PackingError, match=rf"{pin.file} from {mirror.url}.* its SHA-256 is \w+, not {pin.sha256}"):
        download(pin, cache)
    assert not cache.exists()


@pytest.mark.parametrize(("pin", "setting"), [(TARBALL, "NPM_CONFIG_REGISTRY"), (WHEEL, "PIP_INDEX_URL")])
def test_with_no_network_the_error_says_what_to_do(monkeypatch, cache, pin, setting):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(monkeypatch, f"http://me:secret@127.0.0.1:{deaf.getsockname()[1]}/")
        with pytest.raises(PackingError, match=rf"Could not download {pin.file}.*refused.*set {setting} to") as raised:
            download(pin, cache)
    assert str(raised.value).endswith(f"or put that file in {cache}")
    assert "secret" not in str(raised.value)


def test_a_file_that_the_registry_lacks(mirror, cache):
    with pytest.raises(PackingError, match="not listed"):
        download(WHEEL._replace(version="3.0"), cache)
    with pytest.raises(PackingError, match="not found"):
        download(TARBALL._replace(version="3.0"), cache)


def test_a_download_that_is_cut_short_is_not_called_a_bad_hash(mirror, cache):
    mirror.missing_bytes = 1
    with pytest.raises(PackingError, match="cut short"):
        download(TARBALL, cache)


def test_an_endless_answer_is_refused(mirror, cache, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_BYTES", len(CONTENT) - 1)
    with pytest.raises(PackingError, match="the answer is over"):
        download(TARBALL, cache)


def test_a_full_disk_leaves_no_half_file(mirror, cache, monkeypatch):
    def fill(path, data):
        path.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(PackingError, match=rf"Could not write .*{TARBALL.file}: No space left"):
        download(TARBALL, cache)
    assert not list(cache.iterdir())


def test_a_cache_that_cannot_be_made(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(packing, "cache_folder", lambda: tmp_path / "file" / "cache")
    with pytest.raises(PackingError, match=r"Could not write .*cache: "):
        write_engine(tmp_path / "engine")


def test_a_password_goes_to_its_registry_alone(mirror, cache, monkeypatch):
    point_at(monkeypatch, mirror.url.replace("//", "//me:p%40ss@"))
    mirror.listing.write_text(f'<a href="{mirror.other_url}files/{WHEEL.file}">')
    assert download(WHEEL, cache) == CONTENT
    assert mirror.asked == [f"Basic {b64encode(b'me:p@ss').decode()}", None]


def test_an_index_may_be_a_folder(mirror, cache, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", mirror.listing.parents[1].as_uri())
    assert download(WHEEL, cache) == CONTENT


def test_pip_is_followed_from_its_default_to_its_file_to_its_variable(tmp_path, monkeypatch):
    assert registries.pypi().url == "https://pypi.org/simple/"
    (tmp_path / "pip.conf").write_text("[global]\nindex_url = https://file.invalid/%7Eme\ncert = ours.pem\n")
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert registries.pypi()[:3] == ("https://file.invalid/%7Eme/", None, "ours.pem")
    monkeypatch.setenv("PIP_INDEX_URL", "https://variable.invalid/")
    assert registries.pypi().url == "https://variable.invalid/"


def test_npm_is_followed_from_its_default_to_its_file_to_its_variable(tmp_path, monkeypatch):
    assert registries.npm().url == "https://registry.npmjs.org/"
    monkeypatch.setenv("OUR_TOKEN", "abc")
    (tmp_path / "npmrc").write_text("registry = https://file.invalid/n/\n//file.invalid/n/:_authToken=${OUR_TOKEN}")
    assert registries.npm()[:2] == ("https://file.invalid/n/", "Bearer abc")
    monkeypatch.setenv("npm_config_registry", "https://variable.invalid")
    assert registries.npm()[:2] == ("https://variable.invalid/", None)


def test_a_setting_that_is_no_address_is_named(monkeypatch, cache):
    for setting in ("mirror", "http://[mirror"):
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", setting)
        with pytest.raises(PackingError, match="NPM_CONFIG_REGISTRY"):
            download(TARBALL, cache)
