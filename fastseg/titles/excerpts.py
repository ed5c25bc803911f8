"""Chooses the parts of a Japanese or Chinese text that a dictionary will read.

A dictionary is slow, so it gets only each segment's opening, and the passages where the pairs of characters with the
highest keyness first come up. Early ones are preferred.
"""

import functools
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Flags, Integers
from fastseg.kernels.keywords import EARLIER, KEYNESS, ONSET
from fastseg.kernels.passages import TORN, UNREAD, Limits, Seeds, mark_passages
from fastseg.titles.character_pairs import PairCounts
from fastseg.titles.text import Text

# Stands where a passage breaks off in the middle of a clause, so that no phrase starts or ends on half a word.
TEAR = "‡"

_OPENING_CHARACTERS = 50

_MIN_PASSAGES = 3
_MAX_PASSAGES = 8
_CHARACTERS_PER_FURTHER_PASSAGE = 300
_PASSAGE_REACH = 20  # the most characters by which a passage extends each way to find a pause
_LONGEST_GAP = 6  # no phrase goes on across this many hiragana, and they are what a dictionary is slowest at

# A subject is mostly named early. So a pair at its segment's start has this many times its keyness added, and half
# as much is added after this many characters.
_EARLY_BONUS = 3
_HALF_BONUS_CHARACTERS = 150

_FULL_STOP = ord("。")
_PAUSES = "、。，,！？!?"
_N_CODES = 1 << 16


class Excerpt(NamedTuple):
    """The chosen passages of all segments."""

    string: str
    places: Integers  # where each of its characters stands in the whole text

    @classmethod
    def of(cls, text: Text, pairs: PairCounts) -> "Excerpt":
        marks = _marks(text, pairs)
        places = (marks != UNREAD).nonzero()[0]
        codes = _safe_codes().take(text.codes.take(places))
        ends_passage = places[1:] - places[:-1] > 1
        codes[:-1][ends_passage] = _FULL_STOP
        codes[marks.take(places) == TORN] = ord(TEAR)
        return cls(str(codes.astype("<u2", copy=False).data, "utf-16-le"), places)


def _marks(text: Text, pairs: PairCounts) -> Bytes:
    """Whether each character is UNREAD, READ or TORN."""
    places = (pairs.is_content[:-1] & pairs.is_content[1:]).nonzero()[0]
    tallies = pairs.tallies.take(places, axis=0)
    early_bonus = _EARLY_BONUS * _HALF_BONUS_CHARACTERS / (_HALF_BONUS_CHARACTERS + tallies[:, ONSET])
    is_first_mention = tallies[:, EARLIER] == 0
    seeds = Seeds(places, tallies[:, KEYNESS] * (1 + early_bonus) * is_first_mention, places.searchsorted(text.edges))

    sizes = text.edges[1:] - text.edges[:-1]
    openings = np.minimum(sizes - 1, _OPENING_CHARACTERS)
    quotas = np.minimum(_MIN_PASSAGES + sizes // _CHARACTERS_PER_FURTHER_PASSAGE, _MAX_PASSAGES)
    limits = Limits(_is_pause().take(text.codes), pairs.is_content, _PASSAGE_REACH, _LONGEST_GAP)

    marks = np.zeros(len(pairs.tallies), np.uint8)
    mark_passages(seeds, text.edges, openings, quotas, limits, marks)
    return marks


@functools.cache
def _safe_codes() -> Integers:
    """What the dictionary is given for each character. It must get nothing that it would skip or could not encode."""
    safe = np.arange(_N_CODES, dtype=np.uint16)
    control_characters = np.r_[:0x20, 0x7F:0xA0]
    surrogates = np.r_[0xD800:0xE000]
    others = list(map(ord, "Ð\u2028\u2029\ufffe\uffff" + TEAR))
    safe[np.r_[control_characters, surrogates, others]] = _FULL_STOP
    safe[list(map(ord, " \t\xa0"))] = ord("\u3000")
    return safe


@functools.cache
def _is_pause() -> Flags:
    return np.isin(_safe_codes(), list(map(ord, _PAUSES)))
