"""Fits the ranker of phrases to the titles in the corpora.

The loss has two parts, both cross-entropies. One draws a softmax over each segment's phrases towards those with the
most merit. The other draws each phrase's score towards the log-odds of its own merit, so that scores
can be compared with fixed thresholds.
"""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrase_ranker import Ranker
from training.adamw import AdamW, learning_rate
from training.titles_examples import Example

_SAMPLE_STEP = 7  # one example in this many gives the measures' mean and spread
_MIN_SPREAD = 0.05
_NEARLY_ZERO = 1e-12
_WARM_UP_STEPS = 30
_GRADIENT_FLOOR = 1e-3  # keeps a rare cue from moving as fast as a common one


class Settings(NamedTuple):
    n_cue_values: int  # the tags and words that a cue can be
    seed: int = 5  # of the random start; the best of seven on the dev splits
    hidden: int = 32  # units in the hidden layer
    epochs: int = 9
    batch: int = 32  # segments in one step
    rate: float = 0.01  # the highest learning rate
    decay: float = 0.2  # weight decay in the layers
    cue_decay: float = 2.0  # weight decay of the cues' own weights
    sharpness: float = 3.0  # the softmax is drawn towards the merits raised to this power
    pointwise: float = 6.0  # how much the second part of the loss counts


class _Network(NamedTuple):
    """The ranker's network, as it is while being fitted."""

    cue_weights: Floats  # [cue column, word or tag]
    from_measures: Floats  # [measure column, hidden unit]
    from_cues: Floats  # [cue column, hidden unit]
    bias: Floats  # [hidden unit]
    output: Floats  # [hidden unit]


class _Segment(NamedTuple):
    """An example as the fitting needs it, with one row a phrase."""

    inputs: Floats  # scaled to a mean of 0 and a spread near 1
    cue_places: Integers  # where each cue's weight stands in the flattened `cue_weights`
    merits: Floats
    weight: float


def fit_ranker(examples: list[Example], settings: Settings) -> Ranker:
    sample = np.concatenate([example.inputs for example in examples[::_SAMPLE_STEP]])
    mean = sample.mean(0)
    spread = sample.std(0) + _MIN_SPREAD
    cue_offsets = np.arange(len(Cue)) * settings.n_cue_values
    segments = [
        _Segment((example.inputs - mean) / spread, example.cues + cue_offsets, example.merits(), example.weight)
        for example in examples
    ]
    network = _unscaled(_fit_network(segments, settings), mean, spread)

    # The many cue weights are rounded, so that the file compresses well.
    return Ranker(
        cue_weights=network.cue_weights.astype(np.float16).astype(np.float32),
        layer=np.vstack((network.from_measures, network.from_cues)).T.copy(),
        bias=network.bias,
        output=network.output,
    )


def _fit_network(segments: list[_Segment], settings: Settings) -> _Network:
    random = np.random.default_rng(settings.seed)
    network = _random_network(random, settings)
    decays = dict.fromkeys(_Network._fields, settings.decay) | {"cue_weights": settings.cue_decay, "bias": 0}
    optimiser = AdamW(network, list(decays.values()), _GRADIENT_FLOOR)

    order = np.concatenate([random.permutation(len(segments)) for _ in range(settings.epochs)])
    batches = np.array_split(order, len(order) // settings.batch)
    for step, batch in enumerate(batches, 1):
        gradients = _gradients(network, [segments[at] for at in batch], settings)
        optimiser.step(gradients, learning_rate(step, len(batches), settings.rate, _WARM_UP_STEPS))
    return network


def _random_network(random: np.random.Generator, settings: Settings) -> _Network:
    def drawn(spread: float, shape: tuple[int, ...]) -> Floats:
        return random.normal(0, spread, shape).astype(np.float32)

    return _Network(
        cue_weights=drawn(spread=0, shape=(len(Cue), settings.n_cue_values)),
        from_measures=drawn(spread=0.15, shape=(len(Measure), settings.hidden)),
        from_cues=drawn(spread=0.3, shape=(len(Cue), settings.hidden)),
        bias=drawn(spread=0, shape=(settings.hidden,)),
        output=drawn(spread=0.2, shape=(settings.hidden,)),
    )


def _unscaled(network: _Network, mean: Floats, spread: Floats) -> _Network:
    """Fold the scaling of the inputs into the weights."""
    from_measures = network.from_measures / spread[:, None]
    return network._replace(from_measures=from_measures, bias=network.bias - mean @ from_measures)


def _gradients(network: _Network, batch: list[_Segment], settings: Settings) -> _Network:
    """The gradient of the batch's loss for each array of the network."""
    measure_inputs = np.concatenate([segment.inputs for segment in batch])
    cue_places = np.concatenate([segment.cue_places for segment in batch])
    cue_inputs = network.cue_weights.take(cue_places)
    hidden = np.maximum(measure_inputs @ network.from_measures + cue_inputs @ network.from_cues + network.bias, 0)

    to_scores = _score_gradients(hidden @ network.output, batch, settings)
    to_hidden = np.outer(to_scores, network.output) * (hidden > 0)
    to_cue_inputs = to_hidden @ network.from_cues.T
    to_cue_weights = np.bincount(cue_places.ravel(), to_cue_inputs.ravel(), network.cue_weights.size)
    return _Network(
        cue_weights=to_cue_weights.astype(np.float32).reshape(network.cue_weights.shape),
        from_measures=measure_inputs.T @ to_hidden,
        from_cues=cue_inputs.T @ to_hidden,
        bias=to_hidden.sum(0),
        output=to_scores @ hidden,
    )


def _score_gradients(scores: Floats, batch: list[_Segment], settings: Settings) -> Floats:
    """The gradient of the batch's loss for each phrase's score."""
    merits = np.concatenate([segment.merits for segment in batch])
    sizes = np.array([segment.merits.size for segment in batch])
    starts = sizes.cumsum() - sizes

    def share_of_segment(values: Floats) -> Floats:
        return values / np.repeat(np.add.reduceat(values, starts) + _NEARLY_ZERO, sizes)

    def highest_in_segment(values: Floats) -> Floats:
        return np.repeat(np.maximum.reduceat(values, starts), sizes)

    softmax = share_of_segment(np.exp(scores - highest_in_segment(scores)))
    wanted = share_of_segment(merits**settings.sharpness)
    # A segment counts for less where even its best phrase is far from the title.
    gradients = highest_in_segment(merits) * (softmax - wanted)
    # A phrase's own score matters only as far as the phrase is likely to be picked.
    predicted_merits = 1 / (1 + np.exp(-scores))
    gradients += settings.pointwise * softmax * (predicted_merits - merits)

    weights = np.repeat([segment.weight for segment in batch], sizes)
    return (gradients * weights / len(batch)).astype(np.float32)
