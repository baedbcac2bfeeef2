"""Players, their devices, and where they have played."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, text

from coinche.store.schema.tables import metadata

_UNNOTED = text("noted_at IS NULL")

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text),
    Column("face", Text),
    Column("created_at", Double, nullable=False),
    Column("banned_at", Double),
)

# Each browser or program that acts as a player. Its `token` is a digest.
devices = Table(
    "devices",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("token", Text, nullable=False, index=True, unique=True),
    Column("created_at", Double, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("label", Text),
)

# The next two are written in the same commit as a table's events. They have no foreign key to `players`, since a player
# erased at that moment would then fail the commit of every table that shares it.

# Every table at which a player has sat, or that they host. `hidden_at` is when they took it off their home page.
sittings = Table(
    "sittings",
    metadata,
    Column("player_id", Text, primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
    Column("sat_at", Double, nullable=False),
    Column("hidden_at", Double),
    Index("ix_sittings_latest", "player_id", "sat_at"),
)

# A player's part in a row of `matches`.
played = Table(
    "played",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("ended_at", Double, nullable=False),
    # True if they left before the end, so that the match's row names someone else in their seat.
    Column("left_early", Boolean),
    # When its deals went into `own_deals`. Whoever adds a row leaves this null.
    Column("noted_at", Double),
    # With less than a page's whole order, PostgreSQL's prepared plan sorts all of a player's matches.
    Index("ix_played_latest", "player_id", "ended_at", "log_id", "number"),
    Index("ix_played_unnoted", "ended_at", sqlite_where=_UNNOTED, postgresql_where=_UNNOTED),
)

# The short code and the recovery link with which a device may become this player's. `token` is a digest.
device_links = Table(
    "device_links",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("token", Text, nullable=False, index=True, unique=True),
    Column("created_at", Double, nullable=False),
    Column("used_by", Text),
)

# What a table has yet to be told of a player: that a `device` is no longer theirs, or that they were once `former`.
# With neither, the operator has renamed them.
handovers = Table(
    "handovers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
    Column("player_id", Text, nullable=False, index=True),
    Column("device", Text),
    Column("former", Text),
    Column("sat_at", Double, nullable=False),
    Column("created_at", Double, nullable=False),
)

# A player's score sheets. `kept_at` is when their link was made, and they may write until there is a later one.
kept_sheets = Table(
    "kept_sheets",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
    Column("kept_at", Double, nullable=False),
)

# A device's own token for a sheet and its rematches, and the writers' token that it stands for. Both are digests.
sheet_tokens = Table(
    "sheet_tokens",
    metadata,
    Column("token", Text, primary_key=True),
    Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("writers_token", Text, nullable=False),
)
