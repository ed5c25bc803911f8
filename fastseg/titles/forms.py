"""Splits a text that has spaces into tokens, and groups the tokens by form. A form is one exact spelling."""

import functools
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Bytes, Flags, Integers
from fastseg.kernels import scan, spellings
from fastseg.kernels.loops import NEWLINE
from fastseg.kernels.spellings import Script
from fastseg.terms.characters import character_table
from fastseg.titles.grammar import TAG
from fastseg.titles.numbering import Numbering
from fastseg.titles.text import codes_of

# The characters among which capitals are sought: the alphabets below U+2000, and the full-width Ａ to Ｚ.
_CASED = np.r_[:0x2000, ord("Ａ") : ord("Ｚ") + 1]
_CHARACTERS_OF_KIND = {
    spellings.JOINER: "-‐‑/&_",
    spellings.SIGN: "+#",
    spellings.DOT: ".",
    spellings.STOP: "\n…",
    spellings.SPACE: " \t\r\xa0\u202f\u3000",
}
_OTHER_HYPHENS = "‐‑"
_QUOTES_AND_BRACKETS = '"“”„«»()[]'


@functools.cache
def script(elides: bool = False) -> Script:
    """The tables for a language. In one that `elides`, an apostrophe ends a word: l'eau."""
    scan_kinds = character_table() >> scan.KIND_SHIFT
    fold = (character_table() & scan.CODE_MASK).astype(np.uint16)
    is_apostrophe = scan_kinds == scan.APOSTROPHE

    kinds = np.full(fold.size, spellings.MARK, np.uint8)
    kinds[(scan_kinds == scan.LETTER) | (scan_kinds == scan.UNSPACED) | (scan_kinds == scan.SILENT)] = spellings.SMALL
    is_capital = (scan_kinds[_CASED] == scan.LETTER) & (fold[_CASED] != _CASED)
    kinds[_CASED[is_capital]] = spellings.CAPITAL
    kinds[scan_kinds == scan.DIGIT] = spellings.DIGIT
    kinds[is_apostrophe] = spellings.MARK if elides else spellings.JOINER
    kinds[scan_kinds == scan.MARK] = spellings.STOP
    for kind, characters in _CHARACTERS_OF_KIND.items():
        kinds[list(map(ord, characters))] = kind
    fold[list(map(ord, _OTHER_HYPHENS))] = ord("-")

    tags = np.full(fold.size, TAG["PAUSE"], np.uint8)
    tags[(kinds == spellings.DOT) | (kinds == spellings.STOP)] = TAG["END"]
    tags[list(map(ord, _QUOTES_AND_BRACKETS))] = TAG["QUOTE"]
    tags[is_apostrophe] = TAG["ARTICLE" if elides else "QUOTE"]
    tags[ord("&")] = TAG["AND"]
    return Script(kinds, fold, tags)


class Forms(NamedTuple):
    """The tokens of a text and their forms."""

    script: Script

    # These have one entry a token.
    starts: Integers
    stops: Integers
    numbers: Integers  # the number of its form

    # These have one entry a form. `kernels/spellings.py` describes keys and shapes.
    form_starts: Integers  # where it first stands in the text
    form_stops: Integers
    keys: Integers  # [kind of key, form]
    shapes: Bytes
    counts: Integers  # how many tokens have it
    plain: Numbering  # of the PLAIN keys

    @classmethod
    def of(cls, codes: Integers, script: Script, spans: spellings.Spans | None = None) -> "Forms":
        """Split the given spans of a text, or else all of it."""
        starts, stops, hashes = _cut(codes, script, spans)
        forms = Numbering.of(hashes)
        form_starts = starts.take(forms.firsts)
        form_stops = stops.take(forms.firsts)
        keys, shapes = keys_and_shapes(codes, script, form_starts, form_stops)
        counts = np.bincount(forms.numbers)
        plain = Numbering.of(keys[spellings.PLAIN])
        return cls(script, starts, stops, forms.numbers, form_starts, form_stops, keys, shapes, counts, plain)

    def written(self, string: str) -> list[str]:
        """Each form as a str."""
        spans = zip(self.form_starts.tolist(), self.form_stops.tolist(), strict=True)
        return [string[start:stop] for start, stop in spans]

    def lengths(self) -> Integers:
        """The number of characters in each form."""
        return self.form_stops - self.form_starts

    def have(self, shape_bit: int) -> Flags:
        """Which forms have this bit in their shape."""
        return self.shapes & shape_bit > 0

    def among(self, words: str) -> Flags:
        """Which forms are one of the words, in any case."""
        codes = codes_of(words)
        starts, stops, _ = _cut(codes, self.script)
        keys, shapes = keys_and_shapes(codes, self.script, starts, stops)
        # A word that the text lacks gets the number -1, and so flags the spare entry at the end.
        is_listed = np.zeros(self.plain.n_distinct + 1, np.bool_)
        is_listed[self.plain.find(keys[spellings.PLAIN][shapes & spellings.HAS_LETTER > 0])] = True
        return is_listed.take(self.plain.numbers)


def _cut(codes: Integers, script: Script, spans: spellings.Spans | None = None) -> tuple[Integers, Integers, Integers]:
    """The start, the stop and the hash of each token."""
    spans = spans or spellings.Spans(np.array([0]), np.array([codes.size]))
    starts, stops, signed_hashes = np.empty((3, codes.size), np.int64)
    hashes = signed_hashes.view(np.uint64)
    count = spellings.cut_words(codes, script.kinds, spans, starts, stops, hashes)
    return starts[:count], stops[:count], hashes[:count]


def keys_and_shapes(codes: Integers, script: Script, starts: Integers, stops: Integers) -> tuple[Integers, Bytes]:
    """The keys and the shape of each span of a text."""
    keys = np.empty((spellings.N_KEYS, starts.size), np.uint64)
    shapes = np.empty(starts.size, np.uint8)
    spellings.spelling_keys(codes, script.kinds, script.fold, starts, stops, keys, shapes)
    return keys, shapes


def plain_keys(lines: str) -> Integers:
    """The PLAIN key of each line. Every line must have its line end."""
    codes = codes_of(lines)
    stops = np.flatnonzero(codes == NEWLINE)
    starts = np.r_[0, stops + 1][:-1]
    keys, _ = keys_and_shapes(codes, script(), starts, stops)
    return keys[spellings.PLAIN]


def ending_key(word: str) -> int:
    """The ENDING key of a word in the letters a to z."""
    key = 0
    for letter in word[-spellings.ENDING_LETTERS :]:
        letter_number = ord(letter) - ord("a") + 1
        key = (key << spellings.BITS_PER_LETTER) + letter_number
    return key
