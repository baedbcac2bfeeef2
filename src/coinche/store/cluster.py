"""What the nodes on one PostgreSQL database tell each other: which logs have moved, and who is at each node."""

from __future__ import annotations

import logging
import secrets
import threading
import time
from collections.abc import Callable, Collection, Mapping
from itertools import islice

from sqlalchemy import ARRAY, Engine, Text, any_, bindparam, delete, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import DBAPIError

from coinche.store.database import writing
from coinche.store.schema.tables import logs, nodes, visitors

Versions = Mapping[str, int]

_CHANNEL = "coinche"
_PER_NOTICE = 80
"""Logs in one notice, since PostgreSQL limits a notice to 8,000 bytes."""
_ALIVE = 3.0
"""Seconds for which a node counts as alive after its last report."""
_FORGOTTEN = 60.0
_NAMES = any_(bindparam("names", type_=ARRAY(Text)))
# It asks about every table each second. One text each way costs Python far less than a value and a row for each.
_VERSIONS = select(func.json_object_agg(logs.c.id, logs.c.version)).where(
    logs.c.id == any_(func.string_to_array(bindparam("ids", type_=Text), " "))
)
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("notice", type_=Text)))
_log = logging.getLogger(__name__)


class Cluster:
    """Every method blocks. The store runs them in its threads."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._node = engine, secrets.token_hex(8)
        self._reported: Mapping[str, bool] | None = None
        self._stopped = threading.Event()
        self.alone = False
        """Whether no other node is known to be alive. There is then nobody to tell or to ask."""

    def announce(self, versions: Versions) -> None:
        """Tell the other nodes of a commit, after it. A notice inside it would make all nodes commit one at a time."""
        items = (f"{log_id}={version}" for log_id, version in versions.items())
        try:
            with self._engine.connect() as connection:
                while some := [*islice(items, _PER_NOTICE)]:
                    connection.execute(_NOTIFY, {"notice": " ".join([self._node, *some])})
        except DBAPIError:
            _log.warning("A notice was lost. The other nodes will find the change by polling")

    def listen(self, heard: Callable[[Versions], None]) -> None:
        """Call `heard` from a new thread, until `stop`. Notices can be lost, so `versions` must be polled as well."""
        threading.Thread(target=self._listen, args=(heard,), name="store-listen", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def versions(self, log_ids: Collection[str]) -> Versions:
        with self._engine.connect() as connection:
            return connection.scalar(_VERSIONS, {"ids": " ".join(log_ids)}) or {}

    def report(self, here: Mapping[str, bool]) -> None:
        """Record that this node is alive, and who is at it: True for a socket, False for a recent request."""
        # If this report fails we cannot know what was stored, so the next one writes everything again.
        before, self._reported, now = self._reported, None, time.time()
        others = select(nodes.c.id).where(nodes.c.id != self._node, nodes.c.alive_until > now).limit(1)
        mine = visitors.c.node == self._node
        with writing(self._engine) as connection:
            alive = {"alive_until": now + _ALIVE}
            if not connection.execute(nodes.update().where(nodes.c.id == self._node), alive).rowcount:
                connection.execute(delete(nodes).where(nodes.c.alive_until < now - _FORGOTTEN))
                connection.execute(insert(nodes), {"id": self._node, **alive})
                # This notice tells a node that was alone to start announcing at once, not after its next report.
                connection.execute(_NOTIFY, {"notice": self._node})
                before = None
            self.alone = connection.scalar(others) is None
            if before is None:
                connection.execute(delete(visitors).where(mine))
            elif changed := [name for name, _ in before.items() - here.items()]:
                connection.execute(delete(visitors).where(mine, visitors.c.name == _NAMES), {"names": changed})
            if new := here.items() - (before or {}).items():
                rows = [{"name": name, "node": self._node, "connected": connected} for name, connected in new]
                connection.execute(insert(visitors), rows)
        self._reported = here

    def elsewhere(self, names: Collection[str]) -> Mapping[str, bool]:
        """Those of `names` that another living node reports."""
        others = (nodes.c.id != self._node, nodes.c.alive_until > time.time(), visitors.c.name == _NAMES)
        query = select(visitors.c.name, func.bool_or(visitors.c.connected)).join(nodes).where(*others)
        with self._engine.connect() as connection:
            return dict(connection.execute(query.group_by(visitors.c.name), {"names": [*names]}).all())

    def _listen(self, heard: Callable[[Versions], None]) -> None:
        import psycopg

        arguments, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._stopped.is_set():
            try:
                with psycopg.connect(*arguments, **options, autocommit=True) as driver:
                    driver.execute(f"LISTEN {_CHANNEL}")
                    while not self._stopped.is_set():
                        for notice in driver.notifies(timeout=0.5):
                            self._pass_on(notice.payload, heard)
            except psycopg.Error:
                self._stopped.wait(0.5)

    def _pass_on(self, payload: str, heard: Callable[[Versions], None]) -> None:
        node, *items = payload.split(" ")
        if node != self._node and not self._stopped.is_set():
            self.alone = False
            if pairs := [item.rpartition("=") for item in items]:
                heard({log_id: int(version) for log_id, _, version in pairs if version.isdecimal()})
