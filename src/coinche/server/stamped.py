"""A large answer that is the same each time, except for the time that it gives. It is compressed only once."""

from __future__ import annotations

import time
import zlib
from collections.abc import Mapping
from functools import lru_cache

from fastapi import Request, Response

from coinche.server.wire import encode

GZIPPED = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
_GZIP_FORMAT = 31


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def stamped_response(request: Request, fields: Mapping[str, object]) -> Response:
    """The fields as JSON, and then the time as `now`."""
    start, end = encode(fields).removesuffix(b"}"), b',"now":%b}' % encode(time.time())
    if not takes_gzip(request):
        return Response(start + end, media_type="application/json")
    packed, packer = _begun(start)
    packer = packer.copy()
    return Response(packed + packer.compress(end) + packer.flush(), media_type="application/json", headers=GZIPPED)


@lru_cache(maxsize=1)
def _begun(start: bytes) -> tuple[bytes, zlib._Compress]:
    packer = zlib.compressobj(wbits=_GZIP_FORMAT)
    return packer.compress(start) + packer.flush(zlib.Z_SYNC_FLUSH), packer
