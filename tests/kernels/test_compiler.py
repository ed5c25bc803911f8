"""Our shortened compiler must give a function the meaning that Numba's own gives it."""

import itertools
import sys

import numba
import numpy as np
import pytest

from fastseg.kernels import decorator

LAST = -1
SECOND = 1


def items(matrix, row, column):
    return matrix[row, column], matrix[LAST, SECOND], matrix[np.uint8(1), column], matrix[row][column]


def writes(matrix, row, column):
    written = matrix.copy()
    written[row, column] = 2.5
    written[LAST, SECOND] += row > column
    written[0] = 1
    return written


def extremes(first, second):
    return min(first, second), max(first, second), min(first, second, 1), max(second, 0.5)


def arithmetic(first, second):
    total = first
    total += second
    return total, first * 3, first / second, 7 // second, first < second, int(second), first + np.uint64(1)


def new_arrays(n):
    counts = np.empty((n, 2), dtype=np.int16)
    counts[:] = 3
    return np.zeros(n), np.zeros((2, n), np.bool_), np.zeros(n, counts.dtype), counts


def mixed_tuple(pair):
    count, values = pair
    return pair[0] + count, pair[1][LAST] + values[0]


def ranges(start, stop, step):
    digits = 0
    last = -99
    for last in range(start, stop, step):
        digits = 10 * digits + last
    for outer in range(stop):
        for inner in range(start, outer):
            digits += inner
    return digits, last, len(range(start, stop, step))


def is_among(item):
    return item in (3, -4, 200), item not in (0.5, 3.0), item in (LAST, SECOND)


def held_in_tuples(values):
    nested = (1, (values, 2.0, values[1:]))
    return nested[1][2], nested[1][0][0]


def passed_on(values, n):
    chosen = values
    for step in range(n):
        chosen = np.zeros(3) if step % 2 else values[step:]
    return chosen[0]


MATRIX = np.arange(12).reshape(3, 4)
MATRICES = [MATRIX.astype(np.float32), MATRIX % 3 == 0, MATRIX.T, MATRIX[:, ::2]]
PLACES = [(matrix, *place) for matrix in MATRICES for place in ((0, 1), (-1, -2), (2, -1))]
PAIRS = [(3, -4), (np.int8(-3), np.uint8(200)), (np.uint64(5), 2), (np.nan, 1.0), (np.float32(0.1), np.float32(2))]
CASES = {
    items: PLACES,
    writes: PLACES,
    extremes: [*PAIRS, (1.0, np.nan)],
    arithmetic: PAIRS,
    new_arrays: [(0,), (5,)],
    ranges: [*itertools.product((-2, 0, 5), (-3, 0, 6), (1, 4, -1, -3)), tuple(np.int32([1, 7, 2]))],
    is_among: [(3,), (-4,), (5,), (-1,), (np.uint8(200),), (np.uint32(4),), (0.5,)],
    mixed_tuple: [((2, np.array([0.5, 4.0])),)],
}


def ours(function):
    return numba.njit(function, pipeline_class=decorator._compiler(is_inner=False), **decorator._OPTIONS)


@pytest.mark.parametrize("function", CASES, ids=lambda function: function.__name__)
def test_it_gives_the_values_and_types_of_numbas_compiler(function):
    shortened = ours(function)
    usual = numba.njit(function, error_model="numpy")
    for arguments in CASES[function]:
        np.testing.assert_equal(shortened(*arguments), usual(*arguments))
    assert shortened.nopython_signatures == usual.nopython_signatures


def test_a_negative_size_is_refused():
    with pytest.raises(ValueError, match="negative dimensions"):
        ours(new_arrays)(-1)


def test_a_step_of_zero_is_refused():
    with pytest.raises(ValueError, match="must not be zero"):
        ours(ranges)(0, 3, 0)


def test_an_array_within_a_tuple_lives_as_long_as_its_view():
    values = np.arange(3.0)
    compiled = ours(held_in_tuples)
    compiled(values)
    before = sys.getrefcount(values)
    view, _ = compiled(values)
    assert sys.getrefcount(values) == before + 1
    del view
    assert sys.getrefcount(values) == before


def test_it_keeps_no_reference_to_an_array():
    values = np.arange(1.0, 9.0)
    compiled = ours(passed_on)
    compiled(values, 0)
    before = sys.getrefcount(values)
    assert [compiled(values, n) for n in range(4)] == [1, 1, 0, 3]
    assert sys.getrefcount(values) == before
