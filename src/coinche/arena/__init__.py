"""Duplicate matches between bots, on this machine or on a Dask cluster. Private: `coinche arena` is its interface."""
