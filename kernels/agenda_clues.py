"""Finding where the clues to an agenda's items are heard, and measuring how they lie around each block of talk.

A place is the number of tokens that come before it in the transcript.
"""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

ALONE = -1  # in place of the second term of a clue that has only one

# The measures of a clue at a block. The first two count its mentions inside the block. Each of the others falls with
# the distance from the block's start to the next mention, or back to the last one.
N_MEASURES = 7
SHARE_INSIDE, COUNT_INSIDE, AT_START, SOON, LATER, JUST_BEFORE, EARLIER = range(N_MEASURES)
# Where those measures reach 0, as multiples of the caller's reach.
_SHORT = 0.5
_MIDDLE = 1.5
_LONG = 4.0


class Mentions(NamedTuple):
    """Clue `c` is heard at `places[offsets[c]:offsets[c + 1]]`, which are ascending."""

    offsets: np.ndarray
    places: np.ndarray


@kernel
def find_mentions(said: np.ndarray, n_terms: int, clues: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The fields of `Mentions`, as indices of `said`. A clue is a row of two terms that are said in turn."""
    # The occurrences of each term are linked, so that a clue visits only its own.
    counts = np.zeros(n_terms, np.int64)
    earliest = np.zeros(n_terms, np.int64)
    following = np.empty(said.size, np.int64)
    for index in range(said.size - 1, -1, -1):
        following[index] = earliest[said[index]]
        earliest[said[index]] = index
        counts[said[index]] += 1

    most_mentions = 0
    for clue in range(len(clues)):
        most_mentions += counts[clues[clue, 0]]
    found = np.empty(most_mentions, np.int64)
    offsets = np.zeros(len(clues) + 1, np.int64)
    n_found = 0
    for clue in range(len(clues)):
        first = clues[clue, 0]
        second = clues[clue, 1]
        index = earliest[first]
        for _ in range(counts[first]):
            if second == ALONE or (index + 1 < said.size and said[index + 1] == second):
                found[n_found] = index
                n_found += 1
            index = following[index]
        offsets[clue + 1] = n_found
    return offsets, found[:n_found]


@kernel
def measure_clues(
    mentions: Mentions, rows: np.ndarray, weights: np.ndarray, edges: np.ndarray, reach: float, out: np.ndarray
) -> None:
    """Add each clue's measures, times its weight, to `out[row, measure, block]`. The blocks lie between `edges`."""
    offsets, places = mentions
    for clue in range(rows.size):
        first = offsets[clue]
        stop = offsets[clue + 1]
        if first == stop:
            continue
        row = rows[clue]
        weight = weights[clue]
        # One mention tells less where the clue is heard all the time.
        telling = weight / np.sqrt(stop - first)
        mention = first
        for block in range(edges.size - 1):
            behind = (edges[block] - places[mention - 1]) / reach if mention > first else _LONG
            if behind < _LONG:
                out[row, JUST_BEFORE, block] += weight * max(1 - behind / _SHORT, 0.0)
                out[row, EARLIER, block] += telling * (1 - behind / _LONG)
            ahead = (places[mention] - edges[block]) / reach if mention < stop else _LONG
            if ahead < _LONG:
                out[row, AT_START, block] += weight * max(1 - ahead / _SHORT, 0.0)
                out[row, SOON, block] += telling * max(1 - ahead / _MIDDLE, 0.0)
                out[row, LATER, block] += weight * (1 - ahead / _LONG)
            while mention < stop and places[mention] < edges[block + 1]:
                out[row, SHARE_INSIDE, block] += weight / (stop - first)
                out[row, COUNT_INSIDE, block] += telling
                mention += 1
