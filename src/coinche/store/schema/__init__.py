"""The SQL tables, in a file for each feature. A change here needs a migration; a test compares the two.

A column that holds a player's id is named `player_id`, and one that holds a log's is named `log_id`. That is how a
download, an erasure and pruning find their rows.
"""

from coinche.store.schema import concours, daily, erasure, players, progress, quick, ratings
from coinche.store.schema.tables import metadata

__all__ = ["concours", "daily", "erasure", "metadata", "players", "progress", "quick", "ratings"]
