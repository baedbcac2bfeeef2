"""The processor's own instructions for counting and finding the bits of a set of cards."""

from __future__ import annotations

from typing import Any

from coinche.solver.compiling import instruction


def _allow_zero(bits: Any) -> Any:
    """The one-bit flag that makes LLVM count 64 zeros in an empty set, whose count would otherwise be undefined."""
    integer_type = type(bits.type)
    return integer_type(1)(False)


count = instruction(lambda builder, bits: builder.ctpop(bits))
"""How many bits are set."""
lowest = instruction(lambda builder, bits: builder.cttz(bits, _allow_zero(bits)))
"""The place of the lowest bit: 64 for none."""
highest = instruction(lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _allow_zero(bits))))
"""The place of the highest bit: -1 for none."""
