"""The messages between a page and its worker, as JSON. The pages' `offline/messages.ts` lists them."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from coinche.game.refusals import Refusal
from coinche.offline.answering import rules, sheets, tables
from coinche.offline.answering.device import Device, own_view
from coinche.offline.answering.logs import DeviceLogs, Storage, StorageTrouble
from coinche.offline.answering.routing import Routes
from coinche.protocol.errors import NotStored, describe_refusal, status_of
from coinche.tables.errors import NotFound
from coinche.tables.state import Table

ROUTES = Routes(rules.route, tables.route, sheets.route)
_log = logging.getLogger(__name__)


class Answerer:
    def __init__(self, storage: Storage, post: Callable[[str], None]) -> None:
        self._device, self._post = Device(DeviceLogs(storage)), post
        self._watching: dict[str, asyncio.Task[None]] = {}
        # The event loop keeps only a weak reference to a task.
        self._tasks: set[asyncio.Task[None]] = set()

    def receive(self, text: str) -> None:
        match message := json.loads(text):
            case {"kind": "request"}:
                self._start(self._answer(message))
            case {"kind": "watch", "table": table_id}:
                self._unwatch(table_id)
                self._watching[table_id] = self._start(self._watch(table_id))
            case {"kind": "unwatch", "table": table_id}:
                self._unwatch(table_id)
            case {"kind": "appended", "log": log_id, "version": version}:
                self._device.announce(log_id, version)
            case {"kind": "deleted", "log": log_id}:
                self._device.forget(log_id)
                for table_id in [name for name in self._watching if log_id in (name, None)]:
                    self._unwatch(table_id)
                    self._send("ended", table=table_id, **_failure(NotFound("no_such_table")))

    async def _answer(self, request: dict[str, Any]) -> None:
        content = bytes(request["file"]) if "file" in request else request.get("body", "").encode()
        try:
            value = await ROUTES.answer(self._device, request["method"], request["path"], content, request.get("key"))
            answer = {"status": 200, "body": (value if isinstance(value, bytes) else to_json(value)).decode()}
        except Exception as error:
            answer = _failure(error)
        self._send("answer", number=request["number"], **answer)

    async def _watch(self, table_id: str) -> None:
        def push(table: Table) -> None:
            self._send("view", table=table_id, body=to_json(own_view(table)).decode())

        try:
            async with self._device.watch(table_id, push):
                await asyncio.Event().wait()
        except Exception as error:
            self._send("ended", table=table_id, **_failure(error))

    def _unwatch(self, table_id: str) -> None:
        if task := self._watching.pop(table_id, None):
            task.cancel()

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _send(self, kind: str, **fields: object) -> None:
        self._post(json.dumps({"kind": kind, **fields}))


def _failure(error: Exception) -> dict[str, Any]:
    refusal = error.refusal if isinstance(error, StorageTrouble) else error
    # A request's own faults have become refusals by now, so this can only be something that was stored.
    if isinstance(error, ValidationError | json.JSONDecodeError):
        refusal = NotStored("storage_damaged")
    if isinstance(refusal, Refusal):
        return {"status": status_of(refusal), "body": json.dumps(describe_refusal(refusal, for_page=True))}
    _log.error("A request failed", exc_info=error)
    return {"status": 500, "body": "{}"}
