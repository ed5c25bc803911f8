"""Stop words and cue phrases, as a hash table that kernels can search.

A cue phrase steers a conversation, as "moving on" does. `cues.txt` lists them by class.
"""

import functools
import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Integers
from fastseg.kernels import speech
from fastseg.terms.scanner import scan_texts

_FOLDER = Path(__file__).parent
_SECTION = re.compile(
    r"""
    ^ \[ (?P<opens_only> \^? ) (?P<name> \w+ ) \] \n  # [^filler]
    (?P<phrases> [^[]* )                              # um, uh, er, up to the next heading
    """,
    re.MULTILINE | re.VERBOSE,
)
_SECTIONS = list(_SECTION.finditer((_FOLDER / "cues.txt").read_text("utf-8")))
CUE_CLASSES = tuple(section["name"] for section in _SECTIONS)

# Most look-ups miss, and in a sparse table a miss ends at the first slot.
_LEAST_SLOTS_PER_ENTRY = 10


class CueLexicon(NamedTuple):
    """A hash table of phrases and of their beginnings. An entry is a class of cue and flags, or 0 in an empty slot."""

    phrases: Integers  # uint64 hashes
    entries: Integers  # uint16

    @classmethod
    def of(cls, phrases: Integers, entries: Integers) -> "CueLexicon":
        """The table of these phrases, in whatever order they are given. Those whose entry is 0 are left out."""
        phrases = phrases[entries != 0]
        entries = entries[entries != 0]
        size = 1 << (_LEAST_SLOTS_PER_ENTRY * entries.size).bit_length()
        first_slots = (phrases * speech.SPREAD >> speech.LEXICON_SHIFT).astype(np.int64) % size
        order = np.lexsort((phrases, first_slots))
        slots = _free_slots(first_slots[order], size)
        lexicon = cls(np.zeros(size, np.uint64), np.zeros(size, np.uint16))
        lexicon.phrases[slots] = phrases[order]
        lexicon.entries[slots] = entries[order]
        return lexicon


@functools.cache
def builtin_lexicon() -> CueLexicon:
    """The lexicon of `cues.txt` and the lists of stop words."""
    listed = _stop_words() + _cue_phrases()
    tokens = scan_texts([phrase for phrase, _ in listed])
    word_keys = tokens.keys[tokens.ids].tolist()
    spans = pairwise(tokens.offsets.tolist())
    entries: dict[int, int] = {}
    for (_, entry), (start, stop) in zip(listed, spans, strict=True):
        # Each beginning of a phrase is entered too, with a flag that tells the kernel to read on.
        read_on = speech.CONTINUES_OPENING if entry & speech.OPENS_ONLY else speech.CONTINUES
        key = 0
        for token in range(start, stop):
            key = (key * int(speech.PHRASE_PRIME) + word_keys[token]) % 2**64
            flags = entry if token == stop - 1 else read_on
            entries[key] = entries.get(key, 0) | flags
    return CueLexicon.of(np.array(list(entries), np.uint64), np.array(list(entries.values()), np.uint16))


def _stop_words() -> list[tuple[str, int]]:
    """Each stop word with its entry."""
    listed = []
    for language in ("en", "ja", "other"):
        words = (_FOLDER / f"stopwords_{language}.txt").read_text("utf-8").split()
        listed += [(word, speech.STOP_WORD) for word in words]
    return listed


def _cue_phrases() -> list[tuple[str, int]]:
    """Each cue phrase with its entry."""
    listed = []
    for class_number, section in enumerate(_SECTIONS, 1):
        entry = class_number
        if section["opens_only"]:
            entry |= speech.OPENS_ONLY
        phrases = re.split(r", |\n", section["phrases"])
        listed += [(phrase, entry) for phrase in phrases if phrase]
    return listed


def _free_slots(wanted: Integers, size: int) -> Integers:
    """For each wanted slot, in rising order, the first one from there on that those before it have left free."""
    # The slots are dealt out for two laps of the table, so that the second allows for those that run past its end.
    two_laps = np.concatenate((wanted, wanted + size))
    ranks = np.arange(two_laps.size)
    slots = np.maximum.accumulate(two_laps - ranks) + ranks
    return slots[wanted.size :] % size
