"""The store as the event loop sees it: reads in threads, and writes that share their commits."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Select, bindparam, select
from sqlalchemy.exc import DBAPIError

from coinche.store.appends import Append, EndedMatch
from coinche.store.cluster import Cluster, Versions
from coinche.store.commits import commit, try_writing
from coinche.store.database import explaining, is_postgres, open_database, writing
from coinche.store.gathering import Gathering
from coinche.store.logs import Conflict, Stored, Unavailable
from coinche.store.pooling import Pooling
from coinche.store.queries.concours import LOG_PREFIX
from coinche.store.schema.tables import aliases, archive, events, logs, matches, snapshots

T = TypeVar("T")
K = TypeVar("K")
P = ParamSpec("P")
_BACKLOG = 24
"""With fewer writes than this waiting, the disk may be slow, but it is not slowed by their number."""
_STUCK = 1.0
"""Seconds after which even one waiting write is a backlog."""
_PROBE_LIFE = 1.0
_QUIET = 5.0
"""Seconds between warnings, since every table fails together."""
_EVENTS_AFTER = (
    select(events.c.body)
    .where(events.c.log_id == bindparam("log"), events.c.version > bindparam("after"))
    .order_by(events.c.version)
)
_WITH_KEY = select(events.c.body).where(events.c.log_id == bindparam("log"), events.c.key == bindparam("key"))
_SNAPSHOT = select(snapshots.c.version, snapshots.c.body).where(snapshots.c.log_id == bindparam("log"))
_DUE = select(logs.c.id).where(logs.c.deadline < bindparam("before"))
_VERSIONS = select(logs.c.id, logs.c.version).where(logs.c.id.in_(bindparam("logs", expanding=True)))
_log = logging.getLogger(__name__)


class Store:
    def __init__(self, url: str) -> None:
        self._engine = open_database(url)
        with explaining(url, "write to"):
            try_writing(self._engine)
        self._probe: asyncio.Future[None] | None = None
        self._probe_expires = 0.0
        self._readers = ThreadPoolExecutor(2, "store-read")
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._unwritten: dict[object, float] = {}
        self._gathering = Gathering(lambda appends: self._writer.submit(self._commit, appends))
        self._quiet_until = 0.0
        self._cluster = Cluster(self._engine) if is_postgres(url) else None
        self._looking = None if self._cluster else self._engine.connect()
        self._poolings: dict[object, Pooling[Any, Any]] = {}

    @property
    def shared(self) -> bool:
        """Whether other nodes may be writing to this database too."""
        return self._cluster is not None

    @property
    def backlog(self) -> float:
        """Seconds for which the oldest write has waited, if many are waiting or that one is stuck."""
        now = time.monotonic()
        waited = now - next(iter(self._unwritten.values()), now)
        return waited if len(self._unwritten) >= _BACKLOG or waited >= _STUCK else 0

    @property
    def alone(self) -> bool:
        """Whether no other node is known to be running."""
        return self._cluster is None or self._cluster.alone

    async def close(self) -> None:
        if self._cluster:
            self._cluster.stop()
        await self._gathering.finish()
        self._readers.shutdown()
        self._writer.shutdown()
        if self._looking:
            self._looking.close()
        self._engine.dispose()

    async def append(self, append: Append) -> None:
        """Returns once the commit is on disk. Appends that arrive during one commit share the next."""
        if not await self._in_backlog(self._gathering.add(append)):
            raise Conflict(append.log_id)

    async def read(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function of `store/queries` that changes nothing."""

        def run(_: None) -> T:
            with self._engine.connect() as connection:
                return query(connection, *args, **kwargs)

        return await self._in(self._readers, run, None)

    async def look_up(self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """As `read`, for a query that finds a few rows by an index.

        SQLite answers that sooner than a thread could be woken, and its readers wait for no writer. So it is run here.
        """
        if self._looking is None:
            return await self.read(query, *args, **kwargs)
        try:
            return query(self._looking, *args, **kwargs)
        except DBAPIError as error:
            raise self._unavailable(error) from error

    async def find(self, query: Callable[[Connection, Collection[K]], Mapping[K, T]], *keys: K) -> Mapping[K, T]:
        """As `look_up`, for what a whole crowd asks at once. Callers who wait together share one query.

        They share its failure too, so a key must be a digest or a checked id, and never text as a client sent it.
        """
        if query not in self._poolings:
            self._poolings[query] = Pooling(lambda wanted: self.look_up(query, wanted))
        return await self._poolings[query].find(keys)

    async def write(self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function of `store/queries` as one transaction. Tables' commits wait for it, so it must be short."""

        def run(_: None) -> T:
            with writing(self._engine) as connection:
                return change(connection, *args, **kwargs)

        return await self._in_backlog(self._in(self._writer, run, None))

    async def load(self, log_id: str) -> Stored:
        def read(connection: Connection) -> Stored:
            version, snapshot = connection.execute(_SNAPSHOT, {"log": log_id}).first() or (0, None)
            return Stored(snapshot, [*connection.scalars(_EVENTS_AFTER, {"log": log_id, "after": version})])

        return await self.read(read)

    async def version(self, log_id: str) -> int:
        """It is 0 if there is no such log."""
        return (await self.find(_versions, log_id)).get(log_id, 0)

    async def events_after(self, log_id: str, version: int) -> list[str]:
        return await self._column(_EVENTS_AFTER, log=log_id, after=version)

    async def event_with_key(self, log_id: str, key: str) -> str | None:
        wanted = {"log": log_id, "key": key}
        return await self.look_up(lambda connection: connection.scalars(_WITH_KEY, wanted).first())

    async def archived(self, log_id: str, part: int, first: int = 1) -> list[str]:
        wanted = (archive.c.log_id == log_id, archive.c.part == part, archive.c.number >= first)
        return await self._column(select(archive.c.body).where(*wanted).order_by(archive.c.number))

    async def archived_deal(self, log_id: str, part: int, number: int) -> str | None:
        return await self._first(select(archive.c.body).filter_by(log_id=log_id, part=part, number=number))

    async def ended_matches(self, log_id: str, limit: int) -> list[EndedMatch]:
        """The rows of a table's ended matches, newest first."""
        wanted = select(*matches.c[EndedMatch._fields]).where(matches.c.log_id == log_id)
        return [EndedMatch(*row) for row in await self._read(wanted.order_by(matches.c.number.desc()).limit(limit))]

    async def log_with_alias(self, name: str, now: float) -> str | None:
        return await self._first(select(aliases.c.log_id).where(aliases.c.name == name, aliases.c.expires > now))

    async def due(self, before: float) -> list[str]:
        """The logs whose deadline is earlier than this."""
        return await self._column(_DUE, before=before)

    async def listings(self, since: float, limit: int) -> list[str]:
        """Those of tables."""
        recent = select(logs.c.listing).where(logs.c.listed_at > since, ~logs.c.id.startswith(LOG_PREFIX))
        return await self._column(recent.order_by(logs.c.listed_at.desc()).limit(limit))

    async def check_health(self) -> None:
        """Raise `Unavailable` unless the database can be read and written."""
        await self._first(select(logs.c.id))
        # Anyone may ask, so callers share one trial write, and at most one is made each second.
        if self._probe is None or (self._probe.done() and time.monotonic() >= self._probe_expires):
            self._probe_expires = time.monotonic() + _PROBE_LIFE
            self._probe = asyncio.ensure_future(self._in(self._writer, try_writing, self._engine))
        await asyncio.shield(self._probe)

    def listen(self, heard: Callable[[Versions], None]) -> None:
        """Call `heard`, on this event loop, with the logs that other nodes append to. Some notices may be lost."""
        assert self._cluster
        loop = asyncio.get_running_loop()

        def pass_on(versions: Versions) -> None:
            loop.call_soon_threadsafe(heard, versions)

        self._cluster.listen(pass_on)

    async def versions(self, log_ids: Collection[str]) -> Versions:
        assert self._cluster
        return await self._in(self._readers, self._cluster.versions, log_ids)

    async def report_visitors(self, here: Mapping[str, bool]) -> None:
        """Who is at this node: True for a socket, False for a recent request. It holds for a few seconds."""
        assert self._cluster
        await self._in(self._readers, self._cluster.report, here)

    async def visitors_elsewhere(self, names: Collection[str]) -> Mapping[str, bool]:
        assert self._cluster
        return await self._in(self._readers, self._cluster.elsewhere, names)

    async def _in_backlog(self, writing: Awaitable[T]) -> T:
        self._unwritten[writing] = time.monotonic()
        try:
            return await writing
        finally:
            del self._unwritten[writing]

    def _commit(self, appends: Sequence[Append]) -> set[str]:
        """It runs in the writer's thread."""
        try:
            written = commit(self._engine, appends)
        except (DBAPIError, sqlite3.Error) as error:
            raise self._unavailable(error) from error
        if self._cluster and not self._cluster.alone:
            versions = {append.log_id: append.version for append in appends if append.log_id in written}
            self._writer.submit(self._cluster.announce, versions)
        return written

    def _fetch(self, query: Select[*tuple[Any, ...]], values: Mapping[str, object]) -> list[tuple[Any, ...]]:
        with self._engine.connect() as connection:
            return [tuple(row) for row in connection.execute(query, values)]

    async def _read(self, query: Select[*tuple[Any, ...]], **values: object) -> list[tuple[Any, ...]]:
        return await self._in(self._readers, partial(self._fetch, query), values)

    async def _column(self, query: Select[Any], **values: object) -> list[str]:
        return [value for (value,) in await self._read(query, **values)]

    async def _first(self, query: Select[Any]) -> str | None:
        return next(iter(await self._column(query.limit(1))), None)

    async def _in(self, pool: ThreadPoolExecutor, work: Callable[[Any], T], argument: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, work, argument)
        except (DBAPIError, sqlite3.Error) as error:
            raise self._unavailable(error) from error

    def _unavailable(self, error: Exception) -> Unavailable:
        # PostgreSQL's later lines may quote a row, and with it a hand.
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _QUIET
            _log.warning("The database is unavailable: %s", cause)
        return Unavailable(cause)


def _versions(connection: Connection, log_ids: Collection[str]) -> Versions:
    return dict(connection.execute(_VERSIONS, {"logs": [*log_ids]}).all())
