"""The ids of tables and sheets that a browser keeps. The pages' `offline/ids.ts` knows them by the same ending."""

_ENDING = "0" * 10
"""A server's random id has it once in a trillion."""


def as_local(name: str) -> str:
    return name[: -len(_ENDING)] + _ENDING


def is_local(name: str) -> bool:
    return name.endswith(_ENDING)
