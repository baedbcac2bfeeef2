"""The programs that these tests need. Run as a module, it installs those that are missing."""

import os
import shutil
import subprocess
import sys
from ctypes.util import find_library

from run import TOOLS
from tests.programs import apt_install

FIREFOX = TOOLS / "firefox"
FROM_CONDA = ("firefox", "geckodriver")
FROM_APT = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
# The Firefox of conda-forge is Mozilla's own build, which takes these libraries from the system.
FIREFOX_LIBRARIES = {"gtk-3": "libgtk-3-0", "asound": "libasound2", "X11-xcb": "libx11-xcb1"}


def find(name: str) -> str | None:
    return shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), str(FIREFOX / "bin")]))


def advice(name: str) -> str:
    if name in FROM_APT:
        return f"The WebKit tests need Linux, and {name} on the PATH. Debian has it in the package {FROM_APT[name]}."
    return f"The Firefox tests need {name} on the PATH. Or install micromamba, and `python3 run.py test` will fetch it."


def require(name: str) -> str:
    if path := find(name):
        return path
    raise FileNotFoundError(advice(name))


def install() -> None:
    for name, package in FROM_APT.items():
        if not find(name):
            apt_install(package)
    if not all(map(find, FROM_CONDA)) and shutil.which("micromamba"):
        print(f"This needs Firefox and geckodriver: installing them into {FIREFOX} with micromamba…", file=sys.stderr)
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.call(["micromamba", "create", "--quiet", "--yes", "--prefix", str(FIREFOX), *channel, *FROM_CONDA])
    if sys.platform == "linux" and FIREFOX.exists():
        for library, package in FIREFOX_LIBRARIES.items():
            if not find_library(library) and not apt_install(package):
                print(f"Firefox needs the library {library}. Debian has it in the package {package}.", file=sys.stderr)
    for name in (*FROM_APT, *FROM_CONDA):
        if not find(name):
            print(advice(name), file=sys.stderr)


if __name__ == "__main__":
    install()
