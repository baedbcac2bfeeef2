"""The deals of the day, and results on shared deals. No score is copied here: it is read from `matches`."""

from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Table, Text

from coinche.store.schema.tables import metadata

# One game's deals of one day, once someone has asked for them. A day is counted from 1 January 1970.
daily_deals = Table(
    "daily_deals",
    metadata,
    Column("day", Integer, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("secret", Text, nullable=False),
    # The expert's results from South, as JSON, and when a node last began to work them out.
    Column("expert", Text),
    Column("expert_begun_at", Double, nullable=False),
)

# A player's table for those deals. The row is written before the log, so that no table is played without one.
daily_attempts = Table(
    "daily_attempts",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("day", Integer, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("log_id", Text, nullable=False, index=True, unique=True),
    Column("finish_by", Double, nullable=False),
    Index("ix_daily_attempts_day", "day", "game"),
)

# Who shared a deal. `deal` is a digest of it and the friend's seat, so that sharing it again gives the same link.
shares = Table(
    "shares",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("deal", Text, primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), nullable=False, index=True, unique=True),
    Column("shared_at", Double, nullable=False),
    Index("ix_shares_latest", "player_id", "shared_at"),
)

# Each table that was opened from a shared deal's link.
share_tables = Table(
    "share_tables",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("share_log_id", Text, ForeignKey("logs.id"), nullable=False, index=True),
)
