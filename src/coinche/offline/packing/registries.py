"""Where this user's pip and npm would download from. Neither need be installed, so their settings are read here."""

from __future__ import annotations

import configparser
import os
import sys
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from platformdirs import PlatformDirs

from coinche.offline.packing.errors import PackingError


class Registry(NamedTuple):
    url: str
    """It ends with a slash and holds no password, so it can be shown."""
    authorization: str | None
    certificates: str | None
    setting: str
    """The variable that chooses another."""


def _registry(url: str, authorization: str | None, certificates: str | None, setting: str) -> Registry:
    try:
        parts = urlsplit(url.strip())
    except ValueError as error:
        raise PackingError(f"The registry's address is not valid ({error}): set {setting} to another") from None
    user, _, host = parts.netloc.rpartition("@")
    if user:
        authorization = "Basic " + b64encode(unquote(user if ":" in user else f"{user}:").encode()).decode()
    return Registry(parts._replace(netloc=host).geturl().rstrip("/") + "/", authorization, certificates, setting)


def _pip_files() -> list[Path]:
    """In pip's order, where a later one overrides an earlier."""
    chosen = os.environ.get("PIP_CONFIG_FILE")
    if chosen == os.devnull:
        return []
    dirs = PlatformDirs("pip", appauthor=False, roaming=True)
    user = [] if chosen else ["~/.pip", "~/.config/pip", dirs.user_config_dir]
    name = "pip.ini" if sys.platform == "win32" else "pip.conf"
    files = [Path(folder, name) for folder in (dirs.site_config_dir, "/etc", *user, sys.prefix)]
    return [*files, Path(chosen)] if chosen else files


def pypi() -> Registry:
    files = configparser.RawConfigParser(strict=False)
    for path in _pip_files():
        with suppress(configparser.Error, UnicodeError, RuntimeError):  # RuntimeError: there is no home folder.
            files.read(path.expanduser())
    sections = [files[name] for name in ("global", "install") if name in files]
    settings = {key.replace("_", "-"): value for section in sections for key, value in section.items()}
    variables = filter(None, map(os.environ.get, ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL")))
    url = next(variables, settings.get("index-url") or "https://pypi.org/simple")
    return _registry(url, None, os.environ.get("PIP_CERT") or settings.get("cert"), "PIP_INDEX_URL")


def npm() -> Registry:
    prefix = "npm_config_"
    variables = {key.lower().removeprefix(prefix): value for key, value in os.environ.items() if prefix in key.lower()}
    settings = {}
    for path in (variables.get("userconfig", "~/.npmrc"), ".npmrc"):
        with suppress(OSError, UnicodeError, RuntimeError):
            for line in Path(path).expanduser().read_text("utf-8").splitlines():
                key, _, value = os.path.expandvars(line).partition("=")
                settings[key.strip()] = value.strip().strip("\"'")
    settings |= variables
    url = settings.get("registry") or "https://registry.npmjs.org"
    place = url.partition(":")[2].rstrip("/")
    token, basic = settings.get(f"{place}/:_authToken"), settings.get(f"{place}/:_auth")
    authorization = f"Bearer {token}" if token else f"Basic {basic}" if basic else None
    return _registry(url, authorization, settings.get("cafile"), "NPM_CONFIG_REGISTRY")
