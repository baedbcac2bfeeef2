"""Score sheets for real cards."""
