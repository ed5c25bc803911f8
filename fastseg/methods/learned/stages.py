"""From evidence to the log-odds of a boundary, stage by stage, and what each kind of evidence added to them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.forest import DEPTH
from fastseg.methods.learned.evidence import Evidence, PhraseWeights
from fastseg.methods.learned.network import Network, spacing_of
from fastseg.methods.learned.rows import KINDS
from fastseg.methods.learned.trees import Forest

LEAST_TRUST = -4.0
MOST_TRUST = 4.0
NO_GATE = -1e9
# Where a stage has a network, its verdict counts for this share, and that of the forests for the rest.
NETWORK_SHARE = 0.5
_PRIOR = KINDS.index("prior")


class Stage(NamedTuple):
    """What one training gave: weights for phrases, and forests of which each sees what those before it found."""

    phrase_weights: PhraseWeights
    forests: tuple[Forest, ...]
    # The share that this stage keeps of what earlier stages added to the prior.
    trust: float = 1.0
    # In a script without spaces, only what the phrases score over this counts, unless it is 0. Only stored
    # models have one: their weights knew Japanese mostly from councils, and their weaker verdicts misled elsewhere.
    floor: float = 0.0
    # Forests after the stage's first look only at the gaps whose log-odds are above the prior by more than this, so
    # that many trees cost little.
    gate: float = NO_GATE
    network: Network | None = None


class _Added(NamedTuple):
    part: Forest | Network
    # The share of the earlier parts' findings that was kept before this one was added.
    trust: float
    # The columns that it was added to, or None for all.
    columns: Integers | None


def log_odds(stages: Sequence[Stage], evidence: Evidence) -> Floats:
    """The log-odds of a boundary at each column of the evidence."""
    odds = evidence.prior_odds()
    for _ in _add_parts(stages, evidence, odds):
        pass
    return odds


def contributions(stages: Sequence[Stage], evidence: Evidence, columns: Integers) -> Floats:
    """What each of KINDS adds to the log-odds, with a line for each of some columns of one transcript."""
    totals = np.zeros((columns.size, len(KINDS)))
    for added in _add_parts(stages, evidence, evidence.prior_odds()):
        if isinstance(added.part, Network):
            credits = NETWORK_SHARE * _network_credits(added.part, evidence, columns)
        else:
            credits = _forest_credits(added.part, evidence, columns)
        if added.columns is not None:
            credits *= np.isin(columns, added.columns)[:, None]
        totals = totals * added.trust + credits
    totals[:, _PRIOR] += evidence.priors[0]
    return totals


def with_network(odds: Floats, network: Network, evidence: Evidence) -> Floats:
    """The log-odds that a stage's forests gave, averaged with those of its network."""
    lift = network.lift(network.inputs(evidence.matrix), spacing_of(evidence))
    return evidence.tempered(odds, 1 - NETWORK_SHARE) + np.float32(NETWORK_SHARE) * lift


def _add_parts(stages: Sequence[Stage], evidence: Evidence, odds: Floats) -> Iterator[_Added]:
    """Add each forest and network to the log-odds, and yield it while the evidence is still as it saw it."""
    is_first_of_all = True
    for stage in stages:
        evidence.read_phrases(stage.phrase_weights, stage.floor)
        for number, forest in enumerate(stage.forests):
            if not is_first_of_all:
                evidence.read_context(odds)
            is_first_of_all = False
            trust = stage.trust if number == 0 else 1.0
            if trust != 1:
                odds[:] = evidence.tempered(odds, trust)
            if number > 0 and stage.gate > NO_GATE:
                columns = evidence.promising(stage.gate)
                odds[columns] += forest.at(evidence.matrix, columns)
                yield _Added(forest, trust, columns)
            else:
                forest.add_to(odds, evidence.matrix)
                yield _Added(forest, trust, None)
        if stage.network:
            odds[:] = with_network(odds, stage.network, evidence)
            yield _Added(stage.network, 1 - NETWORK_SHARE, None)


def _network_credits(network: Network, evidence: Evidence, columns: Integers) -> Floats:
    """Share out what a network adds at some columns among the kinds of evidence.

    It is shown one more kind at a time, and each is credited with the change that it makes. What the network says
    when every input has its usual value goes to the prior.
    """
    inputs = network.inputs(evidence.matrix)
    spacing = spacing_of(evidence)
    kind_of_input = np.array(evidence.table.kinds)[network.rows, None]
    lifts = [network.lift(inputs * (kind_of_input <= kind), spacing)[columns] for kind in range(len(KINDS))]
    return np.diff(lifts, axis=0, prepend=0).T


def _forest_credits(forest: Forest, evidence: Evidence, columns: Integers) -> Floats:
    """Share out what a forest adds at some columns among the kinds of evidence.

    On the way down a tree, each split's row is credited with the change in the mean leaf that the split makes
    (Saabas 2014). The mean at the root goes to the prior.
    """
    kind_of_row = np.array(evidence.table.kinds)
    credits = np.zeros((columns.size, len(KINDS)))
    credits[:, _PRIOR] = forest.values[:, 0].sum()
    lines = np.arange(columns.size)[:, None]
    trees = np.arange(len(forest.rows))
    # The node that each column has reached in each tree.
    nodes = np.zeros((columns.size, trees.size), np.int64)
    for _ in range(DEPTH):
        rows = forest.rows[trees, nodes]
        goes_low = evidence.matrix[rows, columns[:, None]] <= forest.thresholds[trees, nodes]
        children = 2 * nodes + np.where(goes_low, 1, 2)
        changes = forest.values[trees, children] - forest.values[trees, nodes]
        np.add.at(credits, (lines, kind_of_row[rows]), changes)
        nodes = children
    return credits
