"""Each player's ratings, and what each match did to them."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from coinche.store.schema.tables import metadata

ratings = Table(
    "ratings",
    metadata,
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("matches", Integer, nullable=False),
    # The leaderboard reads the top of one index, so all that it filters and sorts by is here.
    Column("stage", Integer, nullable=False),
    Column("listed", Boolean, nullable=False),
    Index("ix_ratings_leaders", "game", "listed", "stage", "mu"),
)

# A row for each player who began a match, written in the commit that decides it. Like `played`, it has no foreign key
# to `players`. Counting it clears `due_at`, and fills in `rating` and `change` unless the match was unrated for them.
rating_changes = Table(
    "rating_changes",
    metadata,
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
