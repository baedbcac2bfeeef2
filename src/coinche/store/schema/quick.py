"""The queue for quick matches, and blocks."""

from sqlalchemy import Column, Double, ForeignKey, Integer, Table, Text

from coinche.store.schema.tables import metadata

# A player has one row at most, which stays once it names their table. That is why nobody gets two.
# The columns are explained in `queries/quick.py`.
queue = Table(
    "queue",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, nullable=False, index=True, unique=True),
    Column("preset", Text, nullable=False),
    Column("strength", Double, nullable=False),
    Column("party", Text, nullable=False, index=True),
    Column("code", Text, index=True),
    Column("since", Double),
    Column("bots_since", Double),
    Column("here_until", Double, index=True),
    Column("beat", Integer, nullable=False),
    Column("log_id", Text, ForeignKey("logs.id"), index=True),
    Column("card", Text),
)

blocks = Table(
    "blocks",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("blocked_player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    # A page names a block by this, so that it never learns the other player's id.
    Column("id", Text, nullable=False),
    Column("blocked_at", Double, nullable=False),
)
