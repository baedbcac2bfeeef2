"""The command line of a benchmark whose parts are long enough to be run apart."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from typing import NamedTuple

from coinche.solver import warmup

FIRST_SEED = 1_000_000
"""Everything was tuned on lower ones."""


class Part(NamedTuple):
    run: Callable[[range], None]
    size: int
    """The seeds that it is given."""


def run_parts(description: str, *parts: Part, first_seed: int = FIRST_SEED) -> None:
    named = {part.run.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(named))
    parser.add_argument("--size", type=int, help="pairs, deals or cases, in place of each part's own number")
    parser.add_argument("--first-seed", type=int, default=first_seed)
    args = parser.parse_args()
    if unknown := [name for name in args.parts if name not in named]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(named)}")
    if args.size is not None and args.size < 2:
        parser.error("--size must be at least 2")
    warmup.kernel()
    for name in args.parts or named:
        run, size = named[name]
        run(range(args.first_seed, args.first_seed + (args.size or size)))
