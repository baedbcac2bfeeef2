"""A player's figures and puzzles."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("played", Column("noted_at", Double))
    unnoted = text("noted_at IS NULL")
    op.create_index("ix_played_unnoted", "played", ["ended_at"], sqlite_where=unnoted, postgresql_where=unnoted)
    op.create_table(
        "own_deals",
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("deal", Integer, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        Column("game", Text, nullable=False),
        Column("ended_at", Double, nullable=False),
        Column("places", Text, nullable=False),
        Column("took", Text),
        Column("coinched", Boolean, nullable=False),
        Column("made", Boolean),
        Column("bidding", Double),
        Column("attack", Double),
        Column("defence", Double),
        Column("review_at", Double),
        Column("tries", Integer, nullable=False),
    )
    op.create_index("ix_own_deals_latest", "own_deals", ["player_id", "game", "ended_at"])
    waiting = text("review_at IS NOT NULL")
    op.create_index("ix_own_deals_waiting", "own_deals", ["ended_at"], sqlite_where=waiting, postgresql_where=waiting)
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        Column("log_id", Text, ForeignKey("logs.id"), nullable=False, index=True),
        Column("number", Integer, nullable=False),
        Column("deal", Integer, nullable=False),
        Column("body", Text, nullable=False),
        Column("due_at", Double),
        Column("attempts", Integer, nullable=False),
        Column("last_answer", Text),
    )
    op.create_index("ix_puzzles_due", "puzzles", ["player_id", "due_at"])
