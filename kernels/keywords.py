"""Counts how often and where each segment says each term, and from that how well the term tells the segment apart."""

import math
from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

# A tally has one row a token, which describes that token's term, or is zeros if the token is not counted.
# A short tally has only the first three columns.
HERE = 0  # mentions in this segment
EARLIER = 1  # mentions in this segment before this token
ELSEWHERE = 2  # mentions in the other segments
N_SHORT_COLUMNS = 3
KEYNESS = 3  # how well the term tells this segment from the others
ONSET = 4  # tokens from the segment's start to the first mention in it
SPAN = 5  # the share of the segment between its first and last mention
LULL = 6  # tokens from the last mention in an earlier segment to this segment's start
EARLINESS = 7  # its mentions in this segment, each counted as the cube of the share of the segment that is left
N_FULL_COLUMNS = 8

# A longer lull counts as this many tokens, and so does that of a term that was never said before.
LONGEST_LULL = 10_000

_ONE = np.float32(1)  # adding a plain 1 would make the sum a float64, whose logarithm is slower

# The scratch table has one row a term.
_TOTAL = 0  # mentions in the whole transcript
_COUNT = 1  # mentions so far in the current segment
_FIRST = 2  # its first token in the current segment
_LAST = 3  # its last token in the current segment
_PAST_LAST = 4  # one past its last token in the earlier segments, or 0 if it has none
N_SCRATCH_COLUMNS = 5


class Mentions(NamedTuple):
    """The tokens that are worth counting, in order. Those of segment `s` are `[edges[s], edges[s + 1])`."""

    tokens: np.ndarray  # int64
    terms: np.ndarray  # int64
    edges: np.ndarray  # int64


@kernel
def tally_terms(
    mentions: Mentions, edges: np.ndarray, usual: np.ndarray, scratch: np.ndarray, tally: np.ndarray
) -> None:
    """Fill in each mention's row of `tally` (float32). Segment `s` has the tokens `[edges[s], edges[s + 1])`.

    `usual[term]` is the term's share of talk in general. Where it is 0, only the short columns are filled in.
    Keyness is `ln(1 + mentions here) * ln(1 + rate here / (rate elsewhere + usual[term]))`.
    `scratch` is int32 and starts as zeros. Indexes are unsigned, which spares Numba a test for negative ones.
    """
    tokens, terms, mention_edges = mentions
    earliness = np.zeros(usual.size, np.float32)
    for mention in range(terms.size):
        scratch[np.uint64(terms[mention]), _TOTAL] += 1

    for segment in range(edges.size - 1):
        start = edges[segment]
        stop = edges[segment + 1]
        size = np.float32(stop - start)
        size_elsewhere = np.float32(edges[-1] + 1) - size
        in_segment = range(np.uint64(mention_edges[segment]), np.uint64(mention_edges[segment + 1]))

        for mention in in_segment:
            term = np.uint64(terms[mention])
            at = tokens[mention]
            share_left = np.float32(stop - at) / size
            earliness[term] += share_left * share_left * share_left
            tally[np.uint64(at), EARLIER] = scratch[term, _COUNT]
            scratch[term, _COUNT] += 1
            scratch[term, _LAST] = at

        for mention in in_segment:
            term = np.uint64(terms[mention])
            at = tokens[mention]
            row = np.uint64(at)
            here = np.float32(scratch[term, _COUNT])
            elsewhere = np.float32(scratch[term, _TOTAL]) - here
            tally[row, HERE] = here
            tally[row, ELSEWHERE] = elsewhere
            if usual[term] == 0:
                continue
            if tally[row, EARLIER] > 0:
                # The other columns are the same for every mention, so they are copied from the first.
                for column in range(N_SHORT_COLUMNS, N_FULL_COLUMNS):
                    tally[row, column] = tally[np.uint64(scratch[term, _FIRST]), column]
                continue

            times_expected = here / size / (elsewhere / size_elsewhere + usual[term])
            was_said_before = scratch[term, _PAST_LAST] > 0
            lull = start + 1 - scratch[term, _PAST_LAST]
            tally[row, KEYNESS] = math.log(_ONE + here) * math.log(_ONE + times_expected)
            tally[row, ONSET] = at - start
            tally[row, SPAN] = np.float32(scratch[term, _LAST] - at) / size
            tally[row, LULL] = lull if was_said_before & (lull < LONGEST_LULL) else LONGEST_LULL
            tally[row, EARLINESS] = earliness[term]
            scratch[term, _FIRST] = at
            scratch[term, _PAST_LAST] = scratch[term, _LAST] + 1

        for mention in in_segment:
            term = np.uint64(terms[mention])
            scratch[term, _COUNT] = 0
            earliness[term] = 0
