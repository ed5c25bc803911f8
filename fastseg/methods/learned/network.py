"""A small neural network that gives a second opinion on each gap. It errs in other places than the trees do.

A first layer turns each gap's evidence into a few numbers, its *state*. Then come some rounds. In each, every gap makes
a message from its state, hears the messages of the gaps on both sides, and adds to its state what it makes of them.
"""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.network import N_MESSAGE_ROWS, apply_layer, pass_on, squash
from fastseg.methods.learned.evidence import Evidence


class Layer(NamedTuple):
    """The weights have a line for each output, and a column for each input."""

    weights: Floats
    bias: Floats

    def of(self, inputs: Floats, least: float = 0.0) -> Floats:
        outputs = np.empty((self.bias.size, inputs.shape[1]), np.float32)
        apply_layer(self.weights, self.bias, inputs, least, outputs)
        return outputs


class Round(NamedTuple):
    # From a gap's state to its message.
    speaking: Layer
    # From its state, what it heard from before and what it heard from after, to what its state gains.
    listening: Layer


class Spacing(NamedTuple):
    """Where the gaps lie. Each column's utterance has a length in topics. `Layout` explains the first columns."""

    lengths: Floats
    first_columns: Integers


def spacing_of(evidence: Evidence) -> Spacing:
    layout = evidence.layout
    topic_words = layout.topic_words.repeat(np.diff(layout.first_columns))
    lengths = np.diff(layout.position) / topic_words[:-1]
    return Spacing(lengths.astype(np.float32), layout.first_columns)


class RoundValues(NamedTuple):
    """What one round worked out. Fitting needs all of it."""

    messages: Floats
    # The states that the round began with, above what was heard from before and from after.
    known: Floats
    gains: Floats


class Network(NamedTuple):
    # The rows of the evidence that it reads, with the usual value of each and how far that usually varies.
    rows: Integers
    centres: Floats
    spreads: Floats
    first: Layer
    rounds: tuple[Round, ...]
    # From a gap's last state to what is added to its log-odds.
    last: Layer

    def layers(self) -> list[Layer]:
        """All the layers, in the order in which they are applied."""
        return [self.first, *(layer for one in self.rounds for layer in one), self.last]

    def inputs(self, matrix: Floats) -> Floats:
        """The rows that it reads, on a scale where 0 is both the usual value and an unknown one."""
        inputs = np.empty((self.rows.size, matrix.shape[1]), np.float32)
        squash(matrix, self.rows, self.centres, self.spreads, inputs)
        return inputs

    def lift(self, inputs: Floats, spacing: Spacing) -> Floats:
        """How far above the prior it puts the log-odds of each column."""
        states, _ = self.final_states(inputs, spacing)
        return self.lift_from(states)

    def lift_from(self, states: Floats) -> Floats:
        return self.last.of(states, least=-np.inf)[0]

    def final_states(self, inputs: Floats, spacing: Spacing) -> tuple[Floats, list[RoundValues]]:
        states = self.first.of(inputs)
        n_states, n_columns = states.shape
        values = []
        for speaking, listening in self.rounds:
            messages = speaking.of(states)
            known = np.zeros((n_states + 2 * N_MESSAGE_ROWS, n_columns), np.float32)
            known[:n_states] = states
            pass_on(messages, *spacing, known[n_states:-N_MESSAGE_ROWS], known[-N_MESSAGE_ROWS:])
            gains = listening.of(known)
            states += gains
            values.append(RoundValues(messages, known, gains))
        return states, values
