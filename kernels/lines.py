"""Looks over the lines of a text before any word is read. Line `n` is the characters `[lines[n], lines[n + 1])`."""

import numpy as np

from fastseg.kernels.decorator import kernel

_CHARACTER_BITS = 16
# The multiples of the golden ratio spread evenly and never fall into a rhythm, such as that of two speakers' turns.
_GOLDEN_RATIO = (1 + 5**0.5) / 2


@kernel
def count_lookalikes(codes: np.ndarray, lines: np.ndarray, counts: np.ndarray) -> None:
    """Fill in how many lines, itself included, have each line's length and its characters a half and a quarter in."""
    n_slots = 2 * counts.size + 1
    keys = np.zeros(n_slots, np.int64)
    totals = np.zeros(n_slots, np.int64)
    slots = np.empty(counts.size, np.int64)
    for line in range(counts.size):
        start = lines[line]
        length = lines[line + 1] - start
        key = length << _CHARACTER_BITS | codes[start + length // 2]
        key = key << _CHARACTER_BITS | codes[start + length // 4]
        slot = key % n_slots
        while totals[slot] and keys[slot] != key:
            slot = (slot + 1) % n_slots
        keys[slot] = key
        totals[slot] += 1
        slots[line] = slot

    for line in range(counts.size):
        counts[line] = totals[slots[line]]


@kernel
def sample_lines(lines: np.ndarray, edges: np.ndarray, opening: int, sampled: int, is_read: np.ndarray) -> None:
    """Flag the lines that start in a segment's first `opening` characters, and about `sampled` characters of the rest.

    Segment `s` is the characters `[edges[s], edges[s + 1])`. There must be at least one.
    """
    segment = 0
    last_segment = edges.size - 2
    for line in range(is_read.size):
        while segment < last_segment and lines[line] >= edges[segment + 1]:
            segment += 1
        opening_stop = edges[segment] + opening
        share = sampled / max(edges[segment + 1] - opening_stop, 1)
        multiple = line * _GOLDEN_RATIO
        is_read[line] = (lines[line] < opening_stop) | (multiple - int(multiple) < share)
