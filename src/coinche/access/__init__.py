"""Ids, tokens, keys and short codes."""
