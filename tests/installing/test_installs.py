"""Each way of installing with pip gives a game that plays. These tests download from the package registries."""

import json
import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.installing.installs import PINS, STATIC, Installed, check_it_plays, oldest_backend, pip_install, run, uv


@pytest.fixture
def path_without_node(tmp_path):
    folders = []
    for number, folder in enumerate(map(Path, os.get_exec_path())):
        if not shutil.which("node", path=folder):
            folders.append(folder)
        elif os.name != "nt":  # Here Node shares its folder with git and the shell.
            folders.append(links := tmp_path / f"path{number}")
            links.mkdir()
            for program in folder.iterdir():
                if program.name not in ("node", "nodejs", "npm", "npx"):
                    (links / program.name).symlink_to(program)
    path = os.pathsep.join(map(str, folders))
    assert not shutil.which("node", path=path)
    return path


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


def test_the_sdist_builds_the_same_wheel(built, wheel, tmp_path):
    assert (built / "web/node_modules").is_dir()
    run(sys.executable, "-m", "hatchling", "build", "--target", "sdist", "--directory", tmp_path, cwd=built)
    (sdist,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert [name for name in archive.getnames() if "node_modules" in name or f"{STATIC}/" in name] == []
    backend = ["--python", sys.executable, "--build-constraints", oldest_backend(tmp_path).as_uri()]
    uv("build", "--wheel", *backend, "--out-dir", tmp_path, sdist)
    assert contents(tmp_path / wheel.name) == contents(wheel)


def test_an_install_from_a_git_url_plays_and_writes_a_site_without_node(checkout, tmp_path, path_without_node):
    repository = checkout.rename(tmp_path / "coinche.git")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Everything"]):
        run(*git, *command, cwd=repository)
    coinche = pip_install(tmp_path, f"git+{repository.as_uri()}", ["--constraints", PINS.name], PATH=path_without_node)
    with Installed(tmp_path, [coinche]) as server:
        check_it_plays(server)
    run(coinche, "site", "public", cwd=tmp_path, PATH=path_without_node)
    listed = {Path(name).name for name in json.loads((tmp_path / "public/offline.json").read_bytes())["files"]}
    assert {"app.js", "worker.js", "engine.json", "setup.json", "KH.svg"} < listed
