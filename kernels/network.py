"""The steps of the small neural network that scores gaps. `layout.py` explains the columns.

Every array is float32, with one column a gap. The titles' ranker uses `apply_layer` too, with one column a phrase.
The products are plain loops, because BLAS would wake its threads for them, and its sums would differ from one processor
to the next.
"""

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.layout import COLUMNS_WITHOUT_GAP, MISSING

# A squashed input lies between minus this and this.
_INPUT_LIMIT = np.float32(2)

# The sums of this many columns stay in the processor's nearest cache while every input is added to them.
_COLUMNS_A_TILE = 256
_INPUTS_AT_ONCE = 8

# The distances, in topics, over which each gap hears of the others. The first rows of a message pass on the highest
# value nearby, and the others the mean. The tiny reaches give the next gap's value alone.
HIGHEST_REACHES = np.array([0.03, 0.06, 0.12, 0.25, 0.25, 0.5, 1, 3], np.float32)
MEAN_REACHES = np.array([1e-4, 1e-4, 1e-4, 0.03, 0.1, 0.3, 1, 6], np.float32)
N_MESSAGE_ROWS = HIGHEST_REACHES.size + MEAN_REACHES.size


@kernel
def squash(evidence: np.ndarray, rows: np.ndarray, centres: np.ndarray, spreads: np.ndarray, out: np.ndarray) -> None:
    """Bring some rows of the evidence to one scale, on which no outlier can dominate. What is unknown becomes 0."""
    for place in range(rows.size):
        row = rows[place]
        centre = centres[place]
        softness = _INPUT_LIMIT * spreads[place]
        for at in range(out.shape[1]):
            column = np.uint64(at)
            value = evidence[row, column]
            squashed = _INPUT_LIMIT * (value - centre) / (abs(value - centre) + softness)
            out[place, column] = np.float32(0) if value == np.float32(MISSING) else squashed


@kernel
def apply_layer(weights: np.ndarray, bias: np.ndarray, inputs: np.ndarray, least: float, out: np.ndarray) -> None:
    """Fill `out` with `weights @ inputs + bias`, raised to `least` where it is lower."""
    for first in range(0, out.shape[1], _COLUMNS_A_TILE):
        start = np.uint64(first)
        n_columns = np.uint64(min(_COLUMNS_A_TILE, out.shape[1] - first))
        for unit in range(bias.size):
            for step in range(n_columns):
                out[unit, start + step] = bias[unit]
        _add_products(weights, inputs, start, n_columns, out)
        for unit in range(bias.size):
            for step in range(n_columns):
                out[unit, start + step] = max(out[unit, start + step], np.float32(least))


@kernel
def _add_products(
    weights: np.ndarray, inputs: np.ndarray, start: np.uint64, n_columns: np.uint64, out: np.ndarray
) -> None:
    """Add `weights @ inputs` to some columns. Taking several inputs at once spares most visits to the sums."""
    n_units, n_inputs = weights.shape
    n_grouped = n_inputs - n_inputs % _INPUTS_AT_ONCE
    for group in range(0, n_grouped, _INPUTS_AT_ONCE):
        for unit in range(n_units):
            for step in range(n_columns):
                total = out[unit, start + step]
                for offset in range(_INPUTS_AT_ONCE):
                    row = np.uint64(group + offset)
                    total += weights[unit, row] * inputs[row, start + step]
                out[unit, start + step] = total
    for left_over in range(n_grouped, n_inputs):
        for unit in range(n_units):
            weight = weights[unit, left_over]
            for step in range(n_columns):
                out[unit, start + step] += weight * inputs[left_over, start + step]


@kernel
def pass_on(
    messages: np.ndarray, lengths: np.ndarray, first_columns: np.ndarray, before: np.ndarray, after: np.ndarray
) -> None:
    """Tell each gap what the gaps before it say, and what those after it say. No message is negative.

    `lengths` has the length of each column's utterance in topics. Across an utterance, a message keeps the share
    `reach / (reach + length)` of its strength. The columns that are no gap are left as they are.
    """
    for transcript in range(first_columns.size - 1):
        first = first_columns[transcript]
        last = first_columns[transcript + 1] - COLUMNS_WITHOUT_GAP - 1
        for column in range(first, last):
            _carry(messages, column, column + 1, lengths[column + 1], before)
        for column in range(last, first, -1):
            _carry(messages, column, column - 1, lengths[column], after)


@kernel
def _carry(messages: np.ndarray, source: int, target: int, length: float, heard: np.ndarray) -> None:
    """Pass a gap's own message, together with what it has heard, across an utterance to the next gap."""
    here = np.uint64(source)
    there = np.uint64(target)
    for row in range(HIGHEST_REACHES.size):
        kept = HIGHEST_REACHES[row] / (HIGHEST_REACHES[row] + length)
        heard[row, there] = kept * max(heard[row, here], messages[row, here])
    for place in range(MEAN_REACHES.size):
        row = HIGHEST_REACHES.size + place
        kept = MEAN_REACHES[place] / (MEAN_REACHES[place] + length)
        heard[row, there] = messages[row, here] + kept * (heard[row, here] - messages[row, here])
