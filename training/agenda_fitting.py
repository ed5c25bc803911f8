"""Fitting the agenda matcher's network, so that the chain's chances are the shares of talk that are on each entry."""

from typing import NamedTuple

import numpy as np

from fastseg.agenda.matching.evidence import Evidence
from fastseg.agenda.matching.model import N_OUTPUTS, Network, chances_of
from fastseg.arrays import Floats
from fastseg.kernels.agenda_chain import Ways
from training.adamw import AdamW, learning_rate

_N_UNITS = 16
# So many networks are fitted and then joined, since each by itself is swayed by where it started.
_N_NETWORKS = 2
_N_ROUNDS = 4
_BATCH = 16
_RATE = 0.03
_DECAY = 0.08
_STEEPEST = 15.0  # No lesson's slope may be longer, so that one odd meeting does not undo a batch.
_WARM_UP_STEPS = 20
_GRADIENT_FLOOR = 1e-6

_SPREAD_AT_START = 0.15
_SPREAD_OF_OUTPUTS = 0.05
# The manners start as any order, the agenda's order loosely, and that order closely. Columns follow `Evidence.moves`.
_MOVES_AT_START = (
    (-1.5, -0.5, 0, 0, 0, 0, 0, -2, 0),
    (-1.5, 0, 1, -1, 0, -2, 0, -2, 0),
    (-3, 0, 2, -2, 0, -4, 0, -2, 0),
)

_LEAST_CHANCE = 1e-3  # It is added to each, which limits what one wrong label can cost.
_NUDGE = 1e-5
# The loss also counts the chance of the whole true way through the meeting, which sharpens the boundaries.
_WEIGHT_OF_WAY = 0.15
# That way may give a block to any entry that has this share of it, since a true boundary may lie inside the block.
_LEAST_TRUE_SHARE = 0.3
_ODDS_OF_A_SLIP = 1e-4


class Lesson(NamedTuple):
    """`truth[block, entry + 1]` is the share of the block that is on the entry. Column 0 is for outside the agenda.

    `weights` says how much each block counts.
    """

    evidence: Evidence
    truth: Floats
    weights: Floats


def fit_network(lessons: list[Lesson], rng: np.random.Generator) -> Network:
    """One network whose log-odds are the mean of those of several."""
    fitted = [_descended(_random_network(lessons[0].evidence, rng), lessons, rng) for _ in range(_N_NETWORKS)]
    return Network(
        pairs=np.vstack([network.pairs for network in fitted]),
        blocks=np.vstack([network.blocks for network in fitted]),
        entries=np.vstack([network.entries for network in fitted]),
        outputs=np.hstack([network.outputs for network in fitted]) / _N_NETWORKS,
        moves=np.mean([network.moves for network in fitted], axis=0),
    )


def _random_network(evidence: Evidence, rng: np.random.Generator) -> Network:
    n_facts = (evidence.pairs.shape[1], len(evidence.blocks), evidence.entries.shape[1])
    layers = [rng.normal(0, _SPREAD_AT_START, (_N_UNITS, count)) for count in n_facts]
    outputs = rng.normal(0, _SPREAD_OF_OUTPUTS, (N_OUTPUTS, _N_UNITS))
    return Network(*[np.array(table, np.float32) for table in (*layers, outputs, _MOVES_AT_START)])


def _descended(network: Network, lessons: list[Lesson], rng: np.random.Generator) -> Network:
    order = np.concatenate([rng.permutation(len(lessons)) for _ in range(_N_ROUNDS)])
    batches = np.array_split(order, order.size // _BATCH)
    optimiser = AdamW(network, [0 if table is network.moves else _DECAY for table in network], _GRADIENT_FLOOR)
    for step, batch in enumerate(batches, 1):
        slopes = [_limited(loss_and_slopes(network, lessons[index])[1]) for index in batch]
        totals = [np.sum(own, axis=0) for own in zip(*slopes, strict=True)]
        optimiser.step(totals, learning_rate(step, len(batches), _RATE, _WARM_UP_STEPS))
    return network


def _limited(slopes: Network) -> list[Floats]:
    length = np.sqrt(sum((table**2).sum() for table in slopes))
    return [table * (_STEEPEST / max(length, _STEEPEST)) for table in slopes]


def loss_and_slopes(network: Network, lesson: Lesson) -> tuple[float, Network]:
    """The lesson's loss, and its slope along each weight."""
    evidence = lesson.evidence
    hidden = network.hidden(evidence)
    loss, slopes = _chain_loss(network.odds(evidence, hidden), lesson)
    stays, opens, leaves, moves = (table[..., 1:].astype(np.float32) for table in slopes)
    of_outputs = np.stack([stays.T * evidence.lengths, stays.T, opens.T, leaves.T], axis=1)
    of_units = (network.outputs.T @ of_outputs) * (hidden > 0)
    return loss, Network(
        pairs=(of_units @ evidence.pairs.swapaxes(1, 2)).sum(axis=0),
        blocks=of_units.sum(axis=0) @ evidence.blocks.T,
        entries=of_units.sum(axis=2).T @ evidence.entries,
        outputs=(of_outputs @ hidden.swapaxes(1, 2)).sum(axis=0),
        moves=(moves.swapaxes(0, 1) @ evidence.moves.swapaxes(1, 2)).sum(axis=0),
    )


def _chain_loss(odds: Ways, lesson: Lesson) -> tuple[float, Ways]:
    """The loss, and its slope along the log-odds of each choice. It is mainly the cross-entropy of the blocks' chances.

    The slopes of the chances along the log-odds form a symmetric matrix, the covariance of the choices. So the slope of
    the cross-entropy is how the chances move when the log-odds are nudged the way that it pulls the chances.
    """
    chances, log_total = chances_of(odds)
    wanted = lesson.truth * lesson.weights[:, None]
    cross_entropy = -(wanted * np.log(chances.stays + _LEAST_CHANCE)).sum()
    pull = -wanted / (chances.stays + _LEAST_CHANCE)
    nudge = _NUDGE / np.abs(pull).max()
    nudged, _ = chances_of(odds._replace(stays=odds.stays * (1 + nudge * pull)))

    is_true = lesson.truth >= np.minimum(lesson.truth.max(axis=1, keepdims=True), _LEAST_TRUE_SHARE)
    true, log_true = chances_of(odds._replace(stays=odds.stays * (is_true + _ODDS_OF_A_SLIP)))
    weight = _WEIGHT_OF_WAY * lesson.weights.sum()
    slopes = [
        (moved - plain) / nudge + weight * (plain - if_true)
        for plain, moved, if_true in zip(chances, nudged, true, strict=True)
    ]
    return cross_entropy + weight * (log_total - log_true), Ways(*slopes)
