"""How Numba compiles the search. `tests/solver/test_numba.py` checks each thing here that Numba does not document.

Every number is an int64, because Numba turns a mix of signed and unsigned into a float.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending

F = TypeVar("F", bound=Callable[..., Any])
_numba: Any = numba

# NumPy's error model leaves out the check for a division by zero, so the search can raise nothing.
OPTIONS = {"error_model": "numpy"}
# Python and C never call the inner functions, and wrappers for them would only slow the compile.
_INNER_OPTIONS = {**OPTIONS, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: F) -> F:
    """A function that only compiled code may call, and that LLVM copies into each caller."""
    return cast(F, _numba.njit(forceinline=True, **_INNER_OPTIONS)(function))


def recursive(function: F) -> F:
    """A function that only compiled code may call. It recurses by `call`, with the address that `itself` gives."""
    return cast(F, _numba.njit(**_INNER_OPTIONS)(function))


# Numba's own recursion is slow to compile, and through other functions it can be neither inlined nor cached.
def _itself(context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(builder.function, context.get_value_type(_numba.int64))

    return _numba.int64(), emit


def _call(context: Any, address: Any, arguments: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # A function compiled by Numba takes a place for its result, a place for an exception, then its arguments.
        kind = context.call_conv.get_function_type(_numba.int64, arguments.types)
        with builder.goto_entry_block():
            result, error = (builder.alloca(pointer.pointee) for pointer in kind.args[:2])
        unpacked = (builder.extract_value(values[1], place) for place in range(len(arguments)))
        builder.call(builder.inttoptr(values[0], kind.as_pointer()), [result, error, *unpacked])
        return builder.load(result)

    return _numba.int64(address, arguments), emit


itself: Callable[[], int] = _numba.extending.intrinsic(_itself)
"""The address of the function in which `itself()` is written."""
call: Callable[[int, tuple[Any, ...]], int] = _numba.extending.intrinsic(_call)
"""The int64 that the function at an address returns. LLVM turns this back into a direct call."""


def _pick(context: Any, condition: Any, if_so: Any, if_not: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        picked = builder.select(builder.icmp_signed("!=", values[0], values[0].type(0)), values[1], values[2])
        picked.set_metadata("unpredictable", builder.module.add_metadata([]))
        return picked

    return _numba.int64(_numba.int64, _numba.int64, _numba.int64), emit


pick: Callable[[int, int, int], int] = _numba.extending.intrinsic(_pick)
"""`pick(condition, a, b)` is `a if condition else b` with no jump. Both are worked out, whatever the condition.

The processor cannot foresee a jump that hangs on the cards, and each wrong guess costs it dozens of instructions.
"""


def instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """A compiled function from int64 to int64, whose code `emit(builder, argument)` writes with llvmlite."""

    def typed(context: Any, bits: Any) -> Any:
        return _numba.int64(_numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], _numba.extending.intrinsic(typed))


variable = instruction(lambda builder, bits: bits)
"""The same number as a plain int64. Numba would compile a function again for each constant passed to it."""
