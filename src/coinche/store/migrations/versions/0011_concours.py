"""A log may now be a concours. An online one has players and tables."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "concours_members",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
        Column("team", Integer, nullable=False),
        Column("joined_at", Double, nullable=False),
    )
    op.create_table("concours_tables", Column("log_id", Text, primary_key=True))
    op.create_table(
        "concours_erasures", Column("log_id", Text, primary_key=True), Column("team", Integer, primary_key=True)
    )
