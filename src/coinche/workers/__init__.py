"""The processes that bots, the coach and the arena think in."""
