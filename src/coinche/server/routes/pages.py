"""The built pages. They are small, so they are read once and served from memory."""

from __future__ import annotations

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response

router = APIRouter(include_in_schema=False)

_FOLDER = Path(__file__).parents[1] / "static"
# Not from the system's table: on Windows it can call a script plain text.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
    ".txt": "text/plain",
}


class _File(NamedTuple):
    plain: bytes
    zipped: bytes
    tag: str


@cache
def _paths() -> dict[str, Path]:
    return {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*") if path.suffix in _TYPES}


@cache
def _read(path: Path) -> _File:
    plain = path.read_bytes()
    return _File(plain, gzip.compress(plain, 6), f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"')


def _serve(request: Request, name: str) -> Response:
    if (path := _paths().get(name)) is None:
        raise HTTPException(404)
    file = _read(path)
    headers = {"ETag": file.tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == file.tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.zipped, headers={**headers, "Content-Encoding": "gzip"}, media_type=_TYPES[path.suffix])
    return Response(file.plain, headers=headers, media_type=_TYPES[path.suffix])


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/t/{table_id}", methods=["GET", "HEAD"])
@router.api_route("/review/{source}", methods=["GET", "HEAD"])
@router.api_route("/deal/{share}", methods=["GET", "HEAD"])
@router.api_route("/advice", methods=["GET", "HEAD"])
@router.api_route("/rules", methods=["GET", "HEAD"])
@router.api_route("/sheet", methods=["GET", "HEAD"])
@router.api_route("/sheet/{name}", methods=["GET", "HEAD"])
def page(request: Request) -> Response:
    return _serve(request, "index.html")


@router.api_route("/static/{name:path}", methods=["GET", "HEAD"])
def static(request: Request, name: str) -> Response:
    return _serve(request, name)
