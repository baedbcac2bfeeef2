"""The queue for quick matches, and blocks."""
