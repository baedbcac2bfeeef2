"""The logs, what is committed with them, and the nodes that share them."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

logs = Table(
    "logs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("deadline", Double, index=True),
    Column("listing", Text),
    Column("listed_at", Double, index=True),
)

events = Table(
    "events",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("key", Text),
    Index("ix_events_key", "log_id", "key", unique=True),
)

# The latest state of each log, so that loading it replays only the events since.
snapshots = Table(
    "snapshots",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# Each finished deal of a table, ready to read without replaying the log. Its `part` is the number of its match.
archive = Table(
    "archive",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("part", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

# One row for each match that has ended, written in the same commit as its last event.
matches = Table(
    "matches",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("ended_at", Double, nullable=False),
    Column("format", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("seats", Text, nullable=False),
    Column("deals", Integer, nullable=False),
    Column("ns", Integer, nullable=False),
    Column("ew", Integer, nullable=False),
    Column("winner", Text),
)

# The digests of the short codes, each of which leads to a log until it expires.
aliases = Table(
    "aliases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), nullable=False),
    Column("expires", Double, nullable=False, index=True),
)

# The servers that share a PostgreSQL database, and who is connected to each. These rows need no backup.
nodes = Table("nodes", metadata, Column("id", Text, primary_key=True), Column("alive_until", Double, nullable=False))

visitors = Table(
    "visitors",
    metadata,
    Column("name", Text, primary_key=True),
    Column("node", Text, ForeignKey("nodes.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("connected", Boolean, nullable=False),
)
