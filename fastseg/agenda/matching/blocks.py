"""Dividing a transcript into blocks, at the gaps where an agenda item might open."""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Floats, Integers
from fastseg.picking.pick import pick
from fastseg.picking.scores import Request, Scores
from fastseg.terms.document import Document

# This many of the method's best gaps are tried for each of its own cuts, and for each entry.
_GAPS_A_CUT = 3
_GAPS_AN_ENTRY = 1
_FEWEST_GAPS = 50
_SUREST = 1e-3
# A method without probabilities gets them by rank. Its weakest cut is given this one, and they fall off as a power.
_CHANCE_AT_BAR = 0.15
_FALL_WITH_RANK = 1.4
_HIGHEST_CHANCE_BY_RANK = 0.6


class Blocks(NamedTuple):
    """Block `b` opens at utterance `starts[b]`, and has `lengths[b]` tokens, from `edges[b]` up to `edges[b + 1]`.

    `cut_chances` has the method's probability of a boundary before each block, and `is_cut` says whether it would cut.
    `topic_length` is the mean number of tokens in the topics that it expects.
    """

    starts: Integers
    edges: Integers
    lengths: Integers
    cut_chances: Floats
    is_cut: Flags
    topic_length: float

    @classmethod
    def of(cls, scores: Scores, request: Request, n_entries: int, document: Document) -> "Blocks":
        own_cuts = pick(scores, request)
        n_gaps = max(_GAPS_A_CUT * own_cuts.size + _GAPS_AN_ENTRY * n_entries, _FEWEST_GAPS)
        starts = np.append(0, pick(scores, request._replace(n_segments=n_gaps)))
        chances = np.append(1, _cut_chances(scores, own_cuts.size))[starts].clip(_SUREST, 1 - _SUREST)
        is_cut = np.zeros(starts.size, np.bool_)
        is_cut[starts.searchsorted(own_cuts)] = True
        # The last block gets one more token, so that even a transcript without words has some length.
        offsets = document.tokens().offsets
        edges = np.append(offsets[starts], offsets[-1] + 1)
        n_topics = max(chances.sum(), own_cuts.size + 1)
        return cls(starts, edges, edges[1:] - edges[:-1], chances, is_cut, float(edges[-1] / n_topics))


def _cut_chances(scores: Scores, n_cuts: int) -> Floats:
    if scores.confidence is not None:
        return scores.values
    ranks = np.empty(scores.merit.size)
    ranks[np.argsort(-scores.merit, kind="stable")] = np.arange(1, ranks.size + 1)
    return np.minimum(_CHANCE_AT_BAR * (max(n_cuts, 1) / ranks) ** _FALL_WITH_RANK, _HIGHEST_CHANCE_BY_RANK)
