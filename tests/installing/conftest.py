import os

import pytest
from filelock import FileLock

from tests.installing.installs import PIP, copy_checkout, oldest_backend, run


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "my checkout")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """A checkout in which a wheel was built, once for all of pytest's processes."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "built checkout"
    with FileLock(folder.with_suffix(".lock")):
        if not any(folder.glob("dist/*.whl")):
            options = ["--no-deps", "--no-cache-dir", "--build-constraint", oldest_backend(own), "--wheel-dir", "dist"]
            run(*PIP, "wheel", *options, ".", cwd=copy_checkout(folder))
    return folder


@pytest.fixture(scope="session")
def wheel(built):
    (path,) = built.glob("dist/*.whl")
    return path
