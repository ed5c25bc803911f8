"""Chooses the passages of a Japanese or Chinese text that are worth reading with a dictionary, which is slow."""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

# The marks on a character. TORN stands where a passage breaks off in the middle of a clause.
UNREAD = 0
READ = 1
TORN = 2


class Seeds(NamedTuple):
    """The characters around which a passage may be read. Those of segment `s` are `[edges[s], edges[s + 1])`."""

    places: np.ndarray  # int64, in the text
    promise: np.ndarray  # float32, above 0
    edges: np.ndarray  # int64


class Limits(NamedTuple):
    """What ends a passage."""

    is_pause: np.ndarray  # bool, by character
    is_content: np.ndarray  # bool, by character
    reach: int  # the most characters by which it extends each way
    longest_gap: int  # the most characters in a row that it may have without content


@kernel
def mark_passages(
    seeds: Seeds, edges: np.ndarray, openings: np.ndarray, quotas: np.ndarray, limits: Limits, marks: np.ndarray
) -> None:
    """Mark as READ the first `openings[s]` characters of each segment, and then `quotas[s]` further passages.

    Each further passage lies around the most promising unread seed. A passage extends both ways to the nearest pause,
    or to the segment's edge. If another of the `limits` stops it first, it is TORN there.
    """
    places, promise, seed_edges = seeds
    is_pause = limits.is_pause
    for segment in range(edges.size - 1):
        low = edges[segment]
        high = edges[segment + 1]
        start = low
        stop = low + openings[segment]
        for _ in range(quotas[segment] + 1):
            first = _extended(start, low, limits)
            first += first < start and is_pause[first]  # the pause before a passage is no part of it
            last = _extended(stop, high - 1, limits)
            for at in range(first, last + 1):
                marks[at] = READ
            if first > low and not is_pause[first - 1] and marks[first - 1] != READ:
                marks[first - 1] = TORN
            if last < high - 1 and not is_pause[last] and marks[last + 1] != READ:
                marks[last] = TORN

            highest = np.float32(0)
            for seed in range(np.uint64(seed_edges[segment]), np.uint64(seed_edges[segment + 1])):
                if promise[seed] > highest and marks[places[seed]] != READ:
                    highest = promise[seed]
                    start = stop = places[seed]
            if highest == 0:
                break


@kernel
def _extended(origin: int, end: int, limits: Limits) -> int:
    """The character that is reached by going from `origin` towards `end` as far as the limits allow."""
    is_pause, is_content, reach, longest_gap = limits
    step = 1 if end > origin else -1
    at = origin
    gap = 0
    while at != end and abs(at - origin) < reach and gap < longest_gap and not is_pause[at]:
        at += step
        gap = 0 if is_content[at] else gap + 1
    return at
