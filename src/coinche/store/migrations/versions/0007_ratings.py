"""Ratings and the leaderboard."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "ratings",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("game", Text, primary_key=True),
        Column("mu", Double, nullable=False),
        Column("sigma", Double, nullable=False),
        Column("matches", Integer, nullable=False),
        Column("stage", Integer, nullable=False),
        Column("listed", Boolean, nullable=False),
    )
    op.create_index("ix_ratings_leaders", "ratings", ["game", "listed", "stage", "mu"])
    op.create_table(
        "rating_changes",
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("player_id", Text, nullable=False, index=True),
        Column("outcome", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("length", Double, nullable=False),
        Column("bots", Text, nullable=False),
        Column("due_at", Double, index=True),
        Column("rating", Integer),
        Column("change", Integer),
    )
