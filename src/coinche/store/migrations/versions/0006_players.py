"""Players, their devices, and where they have played."""

import json
import time

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text, text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text),
        Column("face", Text),
        Column("created_at", Double, nullable=False),
        Column("banned_at", Double),
    )
    op.create_table(
        "devices",
        Column("id", Text, primary_key=True),
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("token", Text, nullable=False, index=True, unique=True),
        Column("created_at", Double, nullable=False),
        Column("seen_at", Double, nullable=False),
        Column("label", Text),
    )
    op.create_table(
        "sittings",
        Column("player_id", Text, primary_key=True),
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
        Column("sat_at", Double, nullable=False),
        Column("hidden_at", Double),
    )
    op.create_index("ix_sittings_latest", "sittings", ["player_id", "sat_at"])
    op.create_table(
        "played",
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seat", Text, primary_key=True),
        Column("player_id", Text, primary_key=True),
        Column("ended_at", Double, nullable=False),
        Column("left_early", Boolean),
    )
    op.create_index("ix_played_latest", "played", ["player_id", "ended_at", "log_id", "number"])
    op.create_table(
        "erasures",
        Column("id", Text, primary_key=True),
        Column("token", Text, nullable=False),
        Column("asked_at", Double, nullable=False),
    )
    op.create_table(
        "device_links",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("token", Text, nullable=False, index=True, unique=True),
        Column("created_at", Double, nullable=False),
        Column("used_by", Text),
    )
    op.create_table(
        "handovers",
        Column("id", Text, primary_key=True),
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
        Column("player_id", Text, nullable=False, index=True),
        Column("device", Text),
        Column("former", Text),
        Column("sat_at", Double, nullable=False),
        Column("created_at", Double, nullable=False),
    )
    op.create_table(
        "kept_sheets",
        Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("log_id", Text, ForeignKey("logs.id"), primary_key=True, index=True),
        Column("kept_at", Double, nullable=False),
    )
    op.create_table(
        "sheet_tokens",
        Column("token", Text, primary_key=True),
        Column("device", Text, ForeignKey("devices.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("writers_token", Text, nullable=False),
    )
    # Uploads had no date. For pruning, their age counts from this upgrade.
    dated = text("UPDATE events SET body = :body WHERE log_id IN (SELECT id FROM logs WHERE id LIKE 'record:%')")
    op.execute(dated.bindparams(body=json.dumps({"at": time.time()})))
