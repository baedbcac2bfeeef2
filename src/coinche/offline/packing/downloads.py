"""Fetches each pinned file once, into the user's cache."""

from __future__ import annotations

import html
import re
import ssl
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlsplit
from urllib.request import Request, urlopen

from coinche.offline.packing import registries
from coinche.offline.packing.disk import write_whole
from coinche.offline.packing.errors import PackingError
from coinche.offline.packing.pins import Pin
from coinche.offline.packing.registries import Registry
from coinche.offline.version import digest

SILENCE_SECONDS = 60
MOST_BYTES = 64 * 2**20
"""Of one answer. The largest, Pyodide, is a tenth of this."""
_LINK = re.compile(r"""href\s*=\s*["']([^"']+)""", re.IGNORECASE)


def download(pin: Pin, cache: Path) -> bytes:
    """The file's bytes, from the cache if they are whole there."""
    path = cache / pin.file
    with suppress(OSError):
        if digest(data := path.read_bytes()) == pin.sha256:
            return data
    registry = registries.npm() if pin.registry == "npm" else registries.pypi()
    try:
        data, _ = _get(_address(pin, registry), registry)
    except (OSError, HTTPException, ValueError) as error:
        raise PackingError(
            f"Could not download {pin.file} from {registry.url} ({getattr(error, 'reason', error)}). "
            f"Check the network, set {registry.setting} to a mirror, or put that file in {cache}"
        ) from error
    if digest(data) != pin.sha256:
        raise PackingError(
            f"{pin.file} from {registry.url} is not the file that this version was made with, so it was not used: "
            f"its SHA-256 is {digest(data)}, not {pin.sha256}. Try again, or set {registry.setting} to another mirror"
        )
    write_whole(path, data)
    return data


def _address(pin: Pin, registry: Registry) -> str:
    if pin.registry == "npm":
        return f"{registry.url}{pin.project}/-/{pin.file}"
    listing = f"{registry.url}{pin.project}/"
    page, base = _get(f"{listing}index.html" if listing.startswith("file:") else listing, registry)
    for link in _LINK.findall(page.decode(errors="replace")):
        url = urldefrag(urljoin(base, html.unescape(link))).url
        if unquote(urlsplit(url).path).endswith(f"/{pin.file}"):
            return url
    raise FileNotFoundError("it is not listed there")


def _get(url: str, registry: Registry) -> tuple[bytes, str]:
    """The answer, and its address after any redirect."""
    request = Request(url, headers={"Accept": "text/html, */*;q=0.5", "User-Agent": "coinche"})
    if registry.authorization and urlsplit(url)[:2] == urlsplit(registry.url)[:2]:
        request.add_unredirected_header("Authorization", registry.authorization)
    context = ssl.create_default_context(cafile=registry.certificates) if registry.certificates else None
    with urlopen(request, timeout=SILENCE_SECONDS, context=context) as response:
        data = response.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise ValueError(f"the answer is over {MOST_BYTES // 2**20} MiB")
        if len(data) < int(response.headers.get("Content-Length", 0)):
            raise ConnectionError("the download was cut short")
        return data, response.url
