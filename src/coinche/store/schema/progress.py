"""A player's figures and puzzles."""
