"""The deals of the day, and results on shared deals."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "daily_deals",
        Column("day", Integer, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("secret", Text, nullable=False),
        Column("expert", Text),
        Column("expert_begun_at", Double, nullable=False),
    )
    op.create_table(
        "daily_attempts",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("day", Integer, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("log_id", Text, nullable=False, index=True, unique=True),
        Column("finish_by", Double, nullable=False),
    )
    op.create_index("ix_daily_attempts_day", "daily_attempts", ["day", "game"])
    op.create_table(
        "shares",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("deal", Text, primary_key=True),
        Column("log_id", Text, ForeignKey("logs.id"), nullable=False, index=True, unique=True),
        Column("shared_at", Double, nullable=False),
    )
    op.create_index("ix_shares_latest", "shares", ["player_id", "shared_at"])
    op.create_table(
        "share_tables",
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
        Column("share_log_id", Text, ForeignKey("logs.id"), nullable=False, index=True),
    )
