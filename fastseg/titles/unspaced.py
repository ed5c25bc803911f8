"""Makes the tokens of Japanese and Chinese, which write no spaces between words.

A dictionary finds the words, but only in an excerpt (`excerpts.py`). How often the whole text says each word is
estimated from its pairs of characters (`character_pairs.py`).
"""

import functools
import zlib
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Floats, Integers
from fastseg.kernels.keywords import HERE
from fastseg.kernels.phrases import Grammar
from fastseg.titles.character_pairs import PairCounts, pair_hashes, pair_keys
from fastseg.titles.excerpts import TEAR, Excerpt
from fastseg.titles.grammar import IS_CONTENT, N_TAGS, TAG, tagged
from fastseg.titles.numbering import Numbering
from fastseg.titles.text import PADDING, Text
from fastseg.titles.tokens import Tokens
from fastseg.titles.unspaced_spelling import unspaced_speller

_MAX_PHRASE_CHARACTERS = 48
_MAX_CACHED_MORPHEMES = 1 << 16
_MAX_CACHED_WORD_KEYS = 1024  # enough for the words that are left out of every transcript

# What is known of a morpheme is packed into one int64, so that a list of them becomes an array in one step.
# From the lowest bits up, it holds the class, the length, the number of the cue weights, and the word's key.
_CLASS_MASK = 0xFF
_LENGTH_SHIFT = 8
_LENGTH_MASK = 0xFFF
_CUE_SHIFT = 20
_CUE_MASK = 0xFFF
_KEY_SHIFT = 32


class MorphemeCache(dict[str, int]):
    """The packed facts about each morpheme that a dictionary prints, worked out when it first comes up."""

    def __init__(self, analyse: Callable[[str], tuple[str, str]], cue_words: list[str]) -> None:
        """`analyse` gives a morpheme's text and class. The ranker has weights of their own for the `cue_words`."""
        self._analyse = analyse
        self._cues = {word: number for number, word in enumerate(cue_words, N_TAGS)}

    def __missing__(self, morpheme: str) -> int:
        if len(self) >= _MAX_CACHED_MORPHEMES:
            self.clear()
        surface, word_class = self._analyse(morpheme)
        if TEAR in surface:
            word_class = "TORN"
        key = _word_key(surface.lower())
        cue = self._cues.get(surface, 0)
        packed = key << _KEY_SHIFT | cue << _CUE_SHIFT | len(surface) << _LENGTH_SHIFT | TAG[word_class]
        self[morpheme] = packed
        return packed


class Dictionary(NamedTuple):
    """All that is particular to one language."""

    split: Callable[[str], Iterable[str]]  # splits a text into morphemes that cover all of it
    facts: MorphemeCache
    rules: Bytes
    grammar: Grammar
    pair_rates: Floats  # each pair of characters' share of talk in general, by its hash


def unspaced_tokens(text: Text, dictionary: Dictionary, left_out: Collection[str]) -> Tokens:
    """The tokens of a text's excerpt. The words in `left_out`, which are in lower case, never come into a phrase."""
    pairs = PairCounts.of(text, dictionary.pair_rates)
    excerpt = Excerpt.of(text, pairs)
    morphemes = dictionary.split(excerpt.string) if excerpt.string else ()
    packed = np.fromiter(map(dictionary.facts.__getitem__, morphemes), np.int64)

    lengths = (packed >> _LENGTH_SHIFT) & _LENGTH_MASK
    ends = lengths.cumsum()
    starts = excerpt.places.take(ends - lengths, mode="clip")
    stops = excerpt.places.take(ends - 1, mode="clip") + 1

    keys = (packed >> _KEY_SHIFT).view(np.uint64)
    words = Numbering.of(keys)
    classes = (packed & _CLASS_MASK).astype(np.uint8)
    tags = _tags(classes, keys, dictionary.rules, left_out)
    cues = (packed >> _CUE_SHIFT) & _CUE_MASK

    # A word is said as often as the rarer of its first and last pair. A single character goes with the next.
    word_pairs = np.array((starts, np.maximum(stops - 2, starts)))
    single = np.minimum(*pairs.tallies.take(word_pairs, axis=0))
    rates = np.minimum(*dictionary.pair_rates.take(pair_hashes(pair_keys(text.codes, word_pairs))))
    # A word in hiragana has no counted pair, but was said this once.
    np.maximum(single[:, HERE], 1, out=single[:, HERE])
    # Two words are said together as often as the pair across their joint, but no more often than the second word.
    across_joint = pairs.tallies.take(starts - 1, axis=0)
    paired = np.where(lengths[:, None] > 1, np.minimum(across_joint, single), across_joint)

    return Tokens(
        text=text,
        edges=starts.searchsorted(text.edges),
        starts=starts,
        stops=stops,
        tags=tags,
        forms=np.arange(tags.size),
        terms=(words.numbers + 1) * IS_CONTENT.take(tags),
        single=single,
        paired=paired,
        cues=cues,
        rarity=-np.log(rates),
        appeal=np.ones(tags.size, np.float32),
        n_terms=words.n_distinct + 1,
        spell=unspaced_speller(text, excerpt.string, starts, stops, left_out),
        grammar=dictionary.grammar,
        opening=text.codes.size - PADDING,  # the excerpt is already a choice, so no phrase needs to be repeated
        longest=_MAX_PHRASE_CHARACTERS,
    )


def _tags(classes: Bytes, keys: Integers, rules: Bytes, left_out: Collection[str]) -> Bytes:
    """Each token's tag. A word that is left out is treated as a speaker's name, which no phrase may have."""
    if left_out:
        left_out_keys = Numbering.of(np.array(list(map(_word_key, left_out)), np.uint64))
        classes[left_out_keys.find(keys) >= 0] = TAG["SPEAKER"]
    # Each token is a form of its own here, with the same class at a sentence's start as inside it.
    return tagged(np.arange(classes.size), np.array((classes, classes)), rules)


@functools.lru_cache(_MAX_CACHED_WORD_KEYS)
def _word_key(word: str) -> int:
    """A hash of 31 bits, which is the same for サーバ and サーバー."""
    return zlib.crc32(word.rstrip("ー").encode("utf-8", "replace")) >> 1
