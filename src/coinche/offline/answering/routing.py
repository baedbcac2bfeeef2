"""A page's request, and the function that answers it. Bodies are checked and refused as a server does it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from pydantic import BaseModel, RootModel, ValidationError
from pydantic_core import from_json

from coinche.bots.levels import IN_A_BROWSER
from coinche.offline.answering.device import Device
from coinche.protocol.errors import Invalid, NeedsServer, TooLarge, describe_invalid
from coinche.protocol.sizes import BODY_BYTES

M = TypeVar("M", bound=BaseModel)


class _Options(RootModel[dict[str, Any]]):
    pass


@dataclass(frozen=True, slots=True)
class Asked:
    device: Device
    content: bytes
    key: str | None
    parameters: Mapping[str, str]
    """Those of the path and of the query."""

    @property
    def id(self) -> str:
        return self.parameters["id"]

    def body(self, model: type[M]) -> M:
        try:
            value = from_json(self.content)
        except ValueError as error:
            raise Invalid("bad_request", problem=f"The body is not JSON: {error}") from None
        return _checked(model, value, "body")

    def options(self) -> dict[str, Any]:
        """A body that is a set of rules."""
        return self.body(_Options).root

    def query(self, model: type[M]) -> M:
        return _checked(model, dict(self.parameters), "query")


Handler = Callable[[Asked], Awaitable[object]]
"""It returns what is sent as JSON, or bytes that are sent as they are."""


class Routes:
    def __init__(self, *parts: Routes) -> None:
        self.handlers: dict[tuple[str, str], Handler] = {k: v for part in parts for k, v in part.handlers.items()}

    def __call__(self, method: str, pattern: str) -> Callable[[Handler], Handler]:
        return lambda handler: self.handlers.setdefault((method, pattern), handler)

    async def answer(self, device: Device, method: str, address: str, content: bytes, key: str | None) -> object:
        if len(content) > BODY_BYTES:
            raise TooLarge("too_large", limit=BODY_BYTES)
        path, _, query = address.partition("?")
        for (its_method, pattern), handler in self.handlers.items():
            if its_method == method and (named := _match(pattern, path)) is not None:
                return await handler(Asked(device, content, key, dict(parse_qsl(query)) | named))
        raise NeedsServer("server_needed")


def _match(pattern: str, path: str) -> dict[str, str] | None:
    wanted, given = pattern.split("/"), path.split("/")
    pairs = [*zip(wanted, given, strict=False)]
    if len(wanted) != len(given) or any(name != part and not name.startswith("{") for name, part in pairs):
        return None
    return {name.strip("{}"): part for name, part in pairs if name.startswith("{")}


def _checked(model: type[M], value: object, where: str) -> M:
    try:
        return model.model_validate(value, from_attributes=True, context=IN_A_BROWSER)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise Invalid("bad_request", problem=describe_invalid({**error, "loc": (where, *error["loc"])})) from None
