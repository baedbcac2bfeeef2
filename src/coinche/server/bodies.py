"""The bodies of the public routes."""

from coinche.protocol.bodies import (
    MATCH_NAME,
    ActionRequest,
    Clock,
    Entropy,
    HexId,
    Key,
    Level,
    NewTable,
    OpenedTable,
    Optionals,
    Seating,
    Secret,
    Seen,
    Sitting,
    Whole,
    match_named,
)

__all__ = [
    "MATCH_NAME",
    "ActionRequest",
    "Clock",
    "Entropy",
    "HexId",
    "Key",
    "Level",
    "NewTable",
    "OpenedTable",
    "Optionals",
    "Seating",
    "Secret",
    "Seen",
    "Sitting",
    "Whole",
    "match_named",
]
