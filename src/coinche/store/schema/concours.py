"""What is looked up beside the log of an online concours. The log itself knows no player."""

from sqlalchemy import Column, Double, ForeignKey, Integer, Table, Text

from coinche.store.schema.tables import metadata

# The players for whom a team's seats are kept.
concours_members = Table(
    "concours_members",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
    Column("team", Integer, nullable=False),
    Column("joined_at", Double, nullable=False),
)

# The tables of rounds, so that none is pruned. The row is written before the log.
concours_tables = Table("concours_tables", metadata, Column("log_id", Text, primary_key=True))

# The teams of erased players, until their names are out of the log.
concours_erasures = Table(
    "concours_erasures",
    metadata,
    Column("log_id", Text, primary_key=True),
    Column("team", Integer, primary_key=True),
)
