"""The OpenAPI description of every route, the private ones too. The pages' types are generated from it.

`python -m coinche.server.description FILE` writes it.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from fastapi import FastAPI

from coinche.server.app import PRIVATE_ROUTERS, PUBLIC_ROUTERS

_INCOMPLETE = {
    "Contents": ("players",),
    "Entry": ("points", "belotes", "announcements"),
    "Guide": ("orders",),
    "Heading": ("names",),
    "NewSheet": ("names",),
    "NewTable": ("bots",),
    "PageShape": ("faces",),
    "PastMatch": ("names",),
    "Proof": ("entropy",),
    "Puzzle": ("players",),
    "SheetView": ("names",),
    "TableMatches": ("names",),
    "UnfinishedTable": ("names",),
}
"""The mappings that may lack some of their keys. A Python type cannot say so."""


def describe() -> dict[str, Any]:
    app = FastAPI(separate_input_output_schemas=False)
    for router in (*PUBLIC_ROUTERS, *PRIVATE_ROUTERS):
        app.include_router(router)
    description = app.openapi()
    schemas = description["components"]["schemas"]
    for name, schema in schemas.items():
        for field, kind in schema.get("properties", {}).items():
            for choice in kind.get("anyOf", [kind]):
                _list_keys(choice, schemas, complete=field not in _INCOMPLETE.get(name, ()))
    return description


def _list_keys(mapping: dict[str, Any], schemas: dict[str, Any], complete: bool) -> None:
    """Spell out a mapping by seat or team, since the generator ignores `propertyNames` and would allow any key."""
    if names := mapping.pop("propertyNames", None):
        keys = (schemas[names["$ref"].rpartition("/")[2]] if "$ref" in names else names)["enum"]
        mapping["properties"] = dict.fromkeys(keys, mapping.pop("additionalProperties"))
        mapping["required"] = keys if complete else []


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.parent.mkdir(exist_ok=True)
    target.write_text(json.dumps(describe()), encoding="utf-8")
