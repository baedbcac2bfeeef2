"""The deals that a player has played for themselves, and the puzzles that came of them."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, text

from coinche.store.schema.tables import metadata

_WAITING = text("review_at IS NOT NULL")

# One for each deal of a row of `played` in which the player chose something. `number` is the match's.
own_deals = Table(
    "own_deals",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("game", Text, nullable=False),
    Column("ended_at", Double, nullable=False),
    # The places of the player's own actions, with spaces between.
    Column("places", Text, nullable=False),
    # If they took the contract, its height or Belote's round.
    Column("took", Text),
    # Whether they coinched it.
    Column("coinched", Boolean, nullable=False),
    Column("made", Boolean),
    # The points that the coach says they lost. Each is null until then, and if they had no part in it.
    Column("bidding", Double),
    Column("attack", Double),
    Column("defence", Double),
    # When a node may next begin the review. Null once it is done, or has been given up.
    Column("review_at", Double),
    Column("tries", Integer, nullable=False),
    Index("ix_own_deals_latest", "player_id", "game", "ended_at"),
    Index("ix_own_deals_waiting", "ended_at", sqlite_where=_WAITING, postgresql_where=_WAITING),
)

puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player_id", Text, ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("log_id", Text, ForeignKey("logs.id"), nullable=False, index=True),
    Column("number", Integer, nullable=False),
    Column("deal", Integer, nullable=False),
    # As JSON: the action's place, the choices, the answers and the coach's reasons.
    Column("body", Text, nullable=False),
    # Null once it is solved.
    Column("due_at", Double),
    Column("attempts", Integer, nullable=False),
    Column("last_answer", Text),
    Index("ix_puzzles_due", "player_id", "due_at"),
)
