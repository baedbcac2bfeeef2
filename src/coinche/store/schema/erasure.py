"""Erasures under way, and those just finished."""

from sqlalchemy import Column, Double, Table, Text

from coinche.store.schema.tables import metadata

# The `id` is the player's. A row outlives them by a day,
# so that the request can be repeated with its `token`, which is a digest.
erasures = Table(
    "erasures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("token", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
)
