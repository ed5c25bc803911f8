"""The small neural network that says how likely each phrase is to be its segment's title."""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.network import apply_layer


class Ranker(NamedTuple):
    """A network with one hidden layer. All arrays are float32.

    Its inputs are the logarithms of a phrase's measures, and then one weight for each of its cues.
    """

    cue_weights: np.ndarray  # [cue, word or tag]
    layer: np.ndarray  # [hidden unit, input]
    bias: np.ndarray  # [hidden unit]
    output: np.ndarray  # [hidden unit]


@kernel
def score_phrases(ranker: Ranker, cues: np.ndarray, inputs: np.ndarray, scores: np.ndarray) -> None:
    """Fill in `scores`, which start as zeros.

    `cues` and `inputs` have one column a phrase, so that the processor works on several phrases at once. The rows of
    `inputs` for the measures must be filled in, and those for the cues are filled in here.
    """
    cue_weights, layer, bias, output = ranker
    n_measures = inputs.shape[0] - cues.shape[0]
    for cue in range(cues.shape[0]):
        cue_row = np.uint64(n_measures + cue)
        for phrase in range(scores.size):
            inputs[cue_row, phrase] = cue_weights[cue, np.uint64(cues[cue, phrase])]

    hidden = np.empty((bias.size, scores.size), np.float32)
    apply_layer(layer, bias, inputs, 0.0, hidden)
    for unit in range(bias.size):
        for phrase in range(scores.size):
            scores[phrase] += hidden[unit, phrase] * output[unit]
