"""Why the engine could not be written."""


class PackingError(Exception):
    """Its text names the cause, and what to do about it."""
