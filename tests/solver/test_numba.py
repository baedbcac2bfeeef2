"""What the solver assumes of Numba beyond its documentation. Each failure names the assumption that broke."""

import numba
import numpy as np

from coinche import Rules
from coinche.solver import bits, solve, warmup
from coinche.solver.batch import card_values, contract_values
from coinche.solver.compiling import call, compiled, itself, pick, recursive, variable
from coinche.solver.kernel import jit
from tests.solver.positions import layouts, random_position


def double(number):
    return 2 * number


def test_the_cache_folder_is_read_as_a_function_is_decorated(tmp_path):
    theirs = numba.config.CACHE_DIR
    function = jit(double, tmp_path)
    assert theirs == numba.config.CACHE_DIR
    assert function(21) == 42
    assert any(path.is_file() for path in tmp_path.rglob("*")), "`config.CACHE_DIR` no longer places the cache"


def test_inner_functions_get_no_wrappers():
    inner = compiled(double)
    assert numba.njit(lambda number: inner(number))(21) == 42
    (code,) = inner.inspect_llvm().values()
    defined = [line for line in code.splitlines() if line.startswith("define")]
    assert len(defined) == 1, "`no_cpython_wrapper` or `no_cfunc_wrapper` is ignored, so compiling is slower"


def test_a_function_can_call_itself_by_its_address():
    @recursive
    def power(base, exponent):
        return base * call(itself(), (base, exponent - 1)) if exponent else 1

    result = numba.njit(lambda base, exponent: power(base, exponent))(3, 5)
    assert result == 243, "Numba's calling convention is no longer the one that `compiling.call` writes out"


def test_a_variable_is_compiled_once_for_all_constants():
    inner = compiled(double)
    assert numba.njit(lambda: inner(variable(1)) + inner(variable(2)))() == 6
    assert len(inner.inspect_llvm()) == 1, "`variable` no longer hides a constant, so compiling is slower"


def test_a_pick_takes_any_bit_as_true_and_is_marked_as_unpredictable():
    choose = numba.njit(lambda condition, one, other: pick(condition, one, other))
    assert [choose(condition, 3, -4) for condition in (0, 1, 2, 1 << 40, -1)] == [-4, 3, 3, 3, 3]
    (code,) = choose.inspect_llvm().values()
    assert "!unpredictable" in code, "LLVM drops the mark, so it may turn a `pick` back into a jump, which is slower"


def test_the_bit_instructions_also_take_an_empty_set():
    measure = numba.njit(lambda cards: (bits.count(cards), bits.lowest(cards), bits.highest(cards)))
    found = [measure(cards) for cards in (0, 1, 0b101100, -1)]
    assert found == [(0, 64, -1), (1, 0, 0), (3, 2, 5), (64, 0, 63)], "llvmlite's ctpop, cttz or ctlz has changed"


def test_every_caller_passes_the_types_that_were_compiled():
    deal = random_position(Rules(), "80H", 0, 32)
    play, hands = deal.play, np.asfortranarray(layouts(deal, deal))
    hands.flags.writeable = False
    solve(deal)
    solve(random_position(Rules(), "80H", 0, 10))
    card_values(deal.rules, play.contract, (), play.trick, hands)
    contract_values(deal.rules, play.contract, play.turn, hands)
    assert len(warmup.kernel().signatures) == 1, "The search was compiled again, outside the cache's lock"
