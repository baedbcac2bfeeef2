"""The built pages and their files, and what a browser keeps so as to play with no network."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import AsyncIterator

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse
from fastapi.routing import APIRoute
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from coinche.offline.version import BUILT, LISTING, SERVICE_WORKER
from coinche.server.offer import Offer
from coinche.server.stamped import takes_gzip

router = APIRouter(include_in_schema=False)
offline_router = APIRouter(include_in_schema=False)
_CHUNK_BYTES = 65_536

# Starlette asks the system for a file's type. Windows may call a script plain text, and older systems lack the others.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
for _suffix, _type in _TYPES.items():
    mimetypes.add_type(_type, _suffix)


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # A file keeps its name from one release to the next, so a browser must ask whether its copy is still good.
        response.headers["Cache-Control"] = "no-cache"
        return response


_files = _Files(directory=BUILT, check_dir=False)
# All but the smallest files are compressed in a thread, so that a crowd loading the page holds up no table.
static_files = GZipMiddleware(_files, compresslevel=6, thread_minimum_size=8192)


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/t/{table_id}", methods=["GET", "HEAD"])
@router.api_route("/review/{source}", methods=["GET", "HEAD"])
@router.api_route("/deal/{share}", methods=["GET", "HEAD"])
@router.api_route("/progress", methods=["GET", "HEAD"])
@router.api_route("/puzzle/{puzzle}", methods=["GET", "HEAD"])
@router.api_route("/daily", methods=["GET", "HEAD"])
@router.api_route("/daily/{table_id}", methods=["GET", "HEAD"])
@router.api_route("/advice", methods=["GET", "HEAD"])
@router.api_route("/quick", methods=["GET", "HEAD"])
@router.api_route("/me", methods=["GET", "HEAD"])
@router.api_route("/leaderboard", methods=["GET", "HEAD"])
@router.api_route("/rules", methods=["GET", "HEAD"])
@router.api_route("/sheet", methods=["GET", "HEAD"])
@router.api_route("/sheet/{name}", methods=["GET", "HEAD"])
@router.api_route("/concours", methods=["GET", "HEAD"])
@router.api_route("/concours/{id}", methods=["GET", "HEAD"])
@router.api_route("/concours/{id}/{part}", methods=["GET", "HEAD"])
async def page(request: Request) -> Response:
    """Every address that people see has the same page, whose script then draws what the address names."""
    offer = _offer(request)
    headers = {"Cache-Control": "no-cache", "ETag": offer.page_tag}
    if offer.page_tag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return HTMLResponse(offer.page, headers=headers)


def addresses() -> str:
    """A pattern for the page's addresses, without their first slash, by which the service worker knows them."""
    return "|".join(re.sub(r"{\w+}", "[^/]+", route.path[1:]) for route in router.routes if isinstance(route, APIRoute))


@offline_router.api_route(f"/{SERVICE_WORKER}", methods=["GET", "HEAD"])
async def service_worker(request: Request) -> Response:
    """It lies at the root, since a service worker answers only for addresses under its own."""
    return await _files.get_response(SERVICE_WORKER, request.scope)


@offline_router.get(f"/{LISTING}")
async def listing(request: Request) -> Response:
    return Response((await _offer(request).files())[LISTING], media_type="application/json")


@offline_router.get("/static/engine/{name:path}")
async def engine_file(request: Request, name: str) -> Response:
    files, path = await _offer(request).files(), f"static/engine/{name}"
    if path not in files:
        raise HTTPException(404)
    zipped = f"{path}.gz" in files and takes_gzip(request)
    content = files[f"{path}.gz" if zipped else path]
    headers = {"Content-Length": str(len(content)), **({"Content-Encoding": "gzip"} if zipped else {})}

    # In pieces, a slow download never holds a copy of the whole file in the server's memory.
    async def pieces() -> AsyncIterator[bytes]:
        for start in range(0, len(content), _CHUNK_BYTES):
            yield content[start : start + _CHUNK_BYTES]

    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return StreamingResponse(pieces(), headers=headers, media_type=kind)


def _offer(request: Request) -> Offer:
    offer: Offer = request.app.state.offer
    return offer
