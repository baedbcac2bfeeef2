"""The queue for quick matches, and blocks."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "queue",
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
    op.create_table(
        "blocks",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("blocked_player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("id", Text, nullable=False),
        Column("blocked_at", Double, nullable=False),
    )
