"""The built pages and their files."""

from __future__ import annotations

import mimetypes
from pathlib import Path

from fastapi import APIRouter, Request, Response
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

router = APIRouter(include_in_schema=False)

# Starlette asks the system for a file's type. Windows may call a script plain text, and older systems lack the others.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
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


_files = _Files(directory=Path(__file__).parents[1] / "static", check_dir=False)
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
    return await _files.get_response("index.html", request.scope)
