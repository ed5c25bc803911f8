"""Fitting the network of the learned method, by gradient descent on whole lessons."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numba
import numpy as np
from scipy.special import expit

from fastseg.arrays import Floats, Integers
from fastseg.kernels.layout import COLUMNS_WITHOUT_GAP, MISSING
from fastseg.kernels.network import HIGHEST_REACHES, MEAN_REACHES, N_MESSAGE_ROWS
from fastseg.methods.learned.network import Layer, Network, Round, Spacing, spacing_of
from training.adamw import AdamW, learning_rate
from training.cut_examples import Prepared, rate_given

# These were chosen on the dev splits.
N_STATES = 24
N_ROUNDS = 2
N_EPOCHS = 4
GAPS_A_BATCH = 5000
HIGHEST_RATE = 6e-3
WARM_UP_SHARE = 0.1
WEIGHT_DECAY = 0.15
GRADIENT_FLOOR = 1e-8
# Each lesson loses this share of its inputs, so that the network leans on none alone.
DROPPED_SHARE = 0.15
# A row's spread is half the distance between these quantiles of it.
SPREAD_QUANTILES = (0.08, 0.92)
LEAST_SPREAD = 1e-3
# Every so-many-th gap is enough to find the quantiles.
QUANTILE_STEP = 13


class Batch(NamedTuple):
    """Some lessons end to end. A column that is no gap has a weight of 0."""

    inputs: Floats
    spacing: Spacing
    labels: Floats
    weights: Floats
    # The log-odds that the network adds to.
    odds: Floats


def fit_network(lessons: Sequence[Prepared], rows: list[int], seed: int) -> Network:
    """A network that reads these rows of the evidence, and adds to the prior."""
    rng = np.random.default_rng(seed)
    network = untrained(*_scales(lessons, rows), rng)
    arrays = [array for layer in network.layers() for array in layer]
    decays = [WEIGHT_DECAY if array.ndim > 1 else 0.0 for array in arrays]
    optimiser = AdamW(arrays, decays, GRADIENT_FLOOR)
    groups = [group for _ in range(N_EPOCHS) for group in _shuffled_groups(lessons, rng)]
    warm_up_steps = max(round(WARM_UP_SHARE * len(groups)), 1)
    for step, group in enumerate(groups, 1):
        slopes = gradient(network, _batch(group, network, rng))
        rate = learning_rate(step, len(groups), HIGHEST_RATE, warm_up_steps)
        optimiser.step([array for layer in slopes for array in layer], rate)
    return network


def untrained(rows: Integers, centres: Floats, spreads: Floats, rng: np.random.Generator) -> Network:
    def layer(n_inputs: int, n_outputs: int) -> Layer:
        weights = rng.uniform(-1, 1, (n_outputs, n_inputs)) / np.sqrt(n_inputs)
        return Layer(weights.astype(np.float32), np.zeros(n_outputs, np.float32))

    n_known = N_STATES + 2 * N_MESSAGE_ROWS
    rounds = tuple(Round(layer(N_STATES, N_MESSAGE_ROWS), layer(n_known, N_STATES)) for _ in range(N_ROUNDS))
    return Network(rows, centres, spreads, layer(rows.size, N_STATES), rounds, layer(N_STATES, 1))


def gradient(network: Network, batch: Batch) -> list[Layer]:
    """The gradient of the batch's weighted log loss, for each of the network's layers.

    A name that begins with `by_` holds the loss's derivative by the values of that name.
    """
    states, rounds = network.final_states(batch.inputs, batch.spacing)
    by_lift = batch.weights * (expit(batch.odds + network.lift_from(states)) - batch.labels)
    slope, by_states = _back_through(network.last, states, by_lift[None])
    slopes = [slope]

    for (speaking, listening), (messages, known, gains) in zip(network.rounds[::-1], rounds[::-1], strict=True):
        listening_slope, by_known = _back_through(listening, known, by_states * (gains > 0))
        by_messages = _by_messages(messages, batch.spacing, known[N_STATES:], by_known[N_STATES:])
        speaking_slope, by_spoken = _back_through(speaking, known[:N_STATES], by_messages * (messages > 0))
        by_states += by_known[:N_STATES] + by_spoken
        slopes += [listening_slope, speaking_slope]

    first_states = rounds[0].known[:N_STATES]
    slopes.append(_slope(batch.inputs, by_states * (first_states > 0)))
    return slopes[::-1]


def _slope(inputs: Floats, by_outputs: Floats) -> Layer:
    return Layer(by_outputs @ inputs.T, by_outputs.sum(axis=1))


def _back_through(layer: Layer, inputs: Floats, by_outputs: Floats) -> tuple[Layer, Floats]:
    """The gradient for a layer's own weights, and the derivative by its inputs."""
    return _slope(inputs, by_outputs), layer.weights.T @ by_outputs


@numba.njit
def _by_messages(messages: Floats, spacing: Spacing, heard: Floats, by_heard: Floats) -> Floats:
    """Go back through the kernel `pass_on`. `heard` has what came from before, above what came from after."""
    by_messages = np.zeros_like(messages)
    before = slice(0, N_MESSAGE_ROWS)
    after = slice(N_MESSAGE_ROWS, 2 * N_MESSAGE_ROWS)
    for transcript in range(spacing.first_columns.size - 1):
        first = spacing.first_columns[transcript]
        last = spacing.first_columns[transcript + 1] - COLUMNS_WITHOUT_GAP - 1
        for column in range(last - 1, first - 1, -1):
            length = spacing.lengths[column + 1]
            _carry_back(messages, column, column + 1, length, heard[before], by_heard[before], by_messages)
        for column in range(first + 1, last + 1):
            length = spacing.lengths[column]
            _carry_back(messages, column, column - 1, length, heard[after], by_heard[after], by_messages)
    return by_messages


@numba.njit(inline="always")
def _carry_back(
    messages: Floats, source: int, target: int, length: float, heard: Floats, by_heard: Floats, by_messages: Floats
) -> None:
    """Share out the derivative by what a gap heard between the next gap's own message and what that one had heard."""
    for row, reach in enumerate(HIGHEST_REACHES):
        passed = by_heard[row, target] * reach / (reach + length)
        if heard[row, source] > messages[row, source]:
            by_heard[row, source] += passed
        else:
            by_messages[row, source] += passed
    for row, reach in enumerate(MEAN_REACHES, HIGHEST_REACHES.size):
        passed = by_heard[row, target] * reach / (reach + length)
        by_heard[row, source] += passed
        by_messages[row, source] += by_heard[row, target] - passed


def _scales(lessons: Sequence[Prepared], rows: list[int]) -> tuple[Integers, Floats, Floats]:
    """The rows, with the centre and the spread of each where it is known."""
    sample = np.hstack([one.evidence.matrix[rows, : one.marks.size : QUANTILE_STEP] for one in lessons])
    sample[sample == MISSING] = np.nan
    low, high = np.nanquantile(sample, SPREAD_QUANTILES, axis=1)
    # A row that seldom varies gets its spread from the times when it does.
    spreads = np.where(high - low > LEAST_SPREAD, (high - low) / 2, np.nanstd(sample, axis=1) + LEAST_SPREAD)
    return np.array(rows, np.uint16), np.nanmedian(sample, axis=1), spreads.astype(np.float32)


def _shuffled_groups(lessons: Sequence[Prepared], rng: np.random.Generator) -> Iterator[list[Prepared]]:
    group = []
    n_gaps = 0
    for index in rng.permutation(len(lessons)).tolist():
        group.append(lessons[index])
        n_gaps += lessons[index].marks.size
        if n_gaps >= GAPS_A_BATCH:
            yield group
            group = []
            n_gaps = 0


def _batch(group: Sequence[Prepared], network: Network, rng: np.random.Generator) -> Batch:
    first_columns = np.cumsum([0, *(one.marks.size + COLUMNS_WITHOUT_GAP for one in group)])
    inputs = np.zeros((network.rows.size, first_columns[-1]), np.float32)
    lengths, labels, weights, odds = np.zeros((4, first_columns[-1]), np.float32)
    for one, first in zip(group, first_columns.tolist(), strict=False):
        n_gaps = one.marks.size
        gaps = slice(first, first + n_gaps)
        is_kept = rng.random((network.rows.size, 1)) >= DROPPED_SHARE
        factors = (is_kept / (1 - DROPPED_SHARE)).astype(np.float32)
        inputs[:, gaps] = network.inputs(one.evidence.matrix)[:, :n_gaps] * factors
        lengths[gaps] = spacing_of(one.evidence).lengths[:n_gaps]
        labels[gaps] = one.marks
        weights[gaps] = one.lesson.weight / GAPS_A_BATCH
        odds[gaps] = one.evidence.priors[0] + rate_given(one)
    return Batch(inputs, Spacing(lengths, first_columns), labels, weights, odds)
