"""Counts the pairs of neighbouring characters in Japanese or Chinese. They stand in for words, with no dictionary."""

import functools
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Floats, Integers
from fastseg.kernels import scan
from fastseg.kernels.character_pairs import pack_pairs
from fastseg.kernels.numbering import GOLDEN_MULTIPLIER
from fastseg.terms.characters import character_table
from fastseg.titles.numbering import Numbering
from fastseg.titles.text import PADDING, Text
from fastseg.titles.tokens import tally

_HASH_BITS = 16
N_PAIR_HASHES = 1 << _HASH_BITS


class PairCounts(NamedTuple):
    """For each character of a text, the pair that it makes with the next.

    Half of all pairs have no character that content words are mostly written in, and those are not counted.
    """

    tallies: Floats
    is_content: Flags  # of the character itself

    @classmethod
    def of(cls, text: Text, rates_by_hash: Floats) -> "PairCounts":
        # One space of the padding stays, to give the last character a pair.
        is_content = _is_content().take(text.codes[: 1 - PADDING])
        places = (is_content[:-1] | is_content[1:]).nonzero()[0]
        pairs = Numbering.of(pair_keys(text.codes, places))
        rates = rates_by_hash.take(pair_hashes(pairs.known[: pairs.n_distinct]))
        firsts = places.take(pairs.firsts)
        # A rate of 0 gives a pair no keyness.
        rates *= is_content.take(firsts) & is_content.take(firsts + 1)
        return cls(tally(places, pairs.numbers, text.edges, rates, full=True), is_content)


def pair_keys(codes: Integers, places: Integers) -> Integers:
    """The character at each place with the next, as one uint64."""
    keys = np.empty(places.shape, np.uint64)
    pack_pairs(codes, _fold(), places.ravel(), keys.ravel())
    return keys


def pair_hashes(keys: Integers) -> Integers:
    """Where each pair's rate stands in the shipped tables."""
    return (keys * GOLDEN_MULTIPLIER >> np.uint64(64 - _HASH_BITS)).view(np.int64)


@functools.cache
def _fold() -> Integers:
    """Each character's plain lower-case form."""
    return (character_table() & scan.CODE_MASK).astype(np.uint32)


@functools.cache
def _is_content() -> Flags:
    """Which characters content words are mostly written in. Hiragana are not among them."""
    return np.isin(character_table() >> scan.KIND_SHIFT, (scan.LETTER, scan.KATAKANA, scan.IDEOGRAPH))
