"""Gives a key to each pair of neighbouring characters, which stands in for a word in Japanese and Chinese."""

import numpy as np

from fastseg.kernels.decorator import kernel

_CHARACTER_BITS = np.uint64(16)


@kernel
def pack_pairs(codes: np.ndarray, fold: np.ndarray, places: np.ndarray, keys: np.ndarray) -> None:
    """Fill in the key (uint64) of the character at each place and the next. `fold[code]` is a code's plain form."""
    for pair in range(places.size):
        first = np.uint64(fold[codes[places[pair]]])
        second = np.uint64(fold[codes[places[pair] + 1]])
        keys[pair] = first << _CHARACTER_BITS | second
