"""Finds the words of a text that has spaces, as they were written, and gives them keys that show which are the same.

The text is `codes`, one uint16 a character, followed by three spaces so that a kernel may look ahead.
`kinds[code]` (uint8) is a character's kind, and `fold[code]` (uint16) its plain lower-case form.
"""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel

# The kinds of character. The kernels rely on this order: `kind <= DIGIT` means a letter or a digit.
SMALL = 0
CAPITAL = 1
DIGIT = 2
JOINER = 3  # stays in a word if a letter or digit follows: Wi-Fi
SIGN = 4  # may end a word: C++
DOT = 5
STOP = 6  # any other end of a sentence
MARK = 7  # any other punctuation
SPACE = 8

# The rows of a table of keys.
PLAIN = 0  # a hash of the whole word
LAST_PART = 1  # a hash of what follows its last hyphen
ENDING = 2  # its last three letters, with a as 1 and the last letter in the lowest bits
N_KEYS = 3

BITS_PER_LETTER = 5
ENDING_LETTERS = 3
N_ENDINGS = 1 << (BITS_PER_LETTER * ENDING_LETTERS)

# The bits of a word's shape. Punctuation has none of them.
HAS_LETTER = 1
HAS_DIGIT = 2
OPENS_CAPITAL = 4
INNER_CAPITAL = 8
POSSESSIVE = 16
N_SHAPES = 32

# The constants of the FNV-1a hash.
_BASIS = np.uint64(0xCBF29CE484222325)
_PRIME = np.uint64(0x100000001B3)

# Numba makes a float of an unsigned number plus a signed one, so these steps are unsigned too.
_ONE = np.uint64(1)
_TWO = np.uint64(2)

_NUMBER_SIGN = ord("#")
_APOSTROPHE = ord("'")
_HYPHEN = ord("-")
_A, _O, _R, _S, _T = map(ord, "aorst")
_CAPITAL_D, _CAPITAL_M, _CAPITAL_N, _CAPITAL_S = map(ord, "DMNS")

_N_LETTERS = 26


class Script(NamedTuple):
    """Three tables with one entry a character."""

    kinds: np.ndarray  # uint8
    fold: np.ndarray  # uint16
    punctuation_tags: np.ndarray  # uint8: its tag where it stands alone as punctuation


class Spans(NamedTuple):
    """Stretches of a text, in order. None may start or stop inside a word."""

    starts: np.ndarray  # int64
    stops: np.ndarray  # int64


@kernel
def cut_words(
    codes: np.ndarray, kinds: np.ndarray, spans: Spans, starts: np.ndarray, stops: np.ndarray, keys: np.ndarray
) -> int:
    """Fill in the start, the stop and the hash of each word and punctuation mark in the spans. Return their count.

    Of several sentence ends in a row only the first counts. A dot stays in "U.S.", "St.", "No. 5" and ".NET".
    """
    span_starts, span_stops = spans
    count = np.uint64(0)
    after_sentence_end = False
    for span in range(span_starts.size):
        at = np.uint64(span_starts[span])
        while at < np.uint64(span_stops[span]):
            start = at
            code = codes[at]
            kind = kinds[code]
            at += _ONE
            if kind == DOT and kinds[codes[at]] == CAPITAL and kinds[codes[at + _ONE]] == CAPITAL:
                follows_no_word = start == 0 or kinds[codes[start - _ONE]] >= STOP
                if follows_no_word:
                    kind = np.uint8(CAPITAL)  # as in .NET
            ends_sentence = DOT <= kind <= STOP
            if kind == SPACE or (ends_sentence and after_sentence_end):
                continue
            after_sentence_end = ends_sentence

            key = (_BASIS ^ np.uint64(code)) * _PRIME
            opens_word = kind <= DIGIT or (code == _NUMBER_SIGN and kinds[codes[at]] == DIGIT)
            if opens_word:
                while True:
                    code = codes[at]
                    kind = kinds[code]
                    if kind > DIGIT:
                        if kind > DOT:
                            break
                        stays_in_word = kind == SIGN or kinds[codes[at + _ONE]] <= DIGIT
                        if kind == DOT and not stays_in_word and at - start >= _TWO:
                            stays_in_word = _ends_abbreviation(codes, kinds, start, at)
                        if not stays_in_word:
                            break
                    key = (key ^ np.uint64(code)) * _PRIME
                    at += _ONE

            starts[count] = start
            stops[count] = at
            keys[count] = key
            count += _ONE
    return int(np.int64(count))


@kernel
def _ends_abbreviation(codes: np.ndarray, kinds: np.ndarray, start: np.uint64, dot: np.uint64) -> bool:
    """Whether a dot belongs to the word `codes[start:dot]`, which has two characters or more."""
    second_last = codes[dot - _TWO]
    last = codes[dot - _ONE]
    if kinds[second_last] == DOT:
        return kinds[last] <= CAPITAL  # U.S.
    if dot - start != _TWO:
        return False
    if second_last == _CAPITAL_N and last == _O:
        return kinds[codes[dot + _TWO]] == DIGIT  # No. 5
    return second_last in (_CAPITAL_D, _CAPITAL_M, _CAPITAL_S) and _R <= last <= _T  # Dr., Ms., St.


@kernel
def spelling_keys(
    codes: np.ndarray,
    kinds: np.ndarray,
    fold: np.ndarray,
    starts: np.ndarray,
    stops: np.ndarray,
    keys: np.ndarray,
    shapes: np.ndarray,
) -> None:
    """Fill in each span's shape (uint8), and its keys (uint64), which ignore case, spaces, hyphens and a final 's."""
    for span in range(starts.size):
        start = starts[span]
        stop = stops[span]
        shape = 0
        if stop - start > 2 and fold[codes[stop - 1]] == _S and fold[codes[stop - 2]] == _APOSTROPHE:
            stop -= 2
            shape = POSSESSIVE

        plain_key = part_key = _BASIS
        ending = 0
        for at in range(start, stop):
            kind = kinds[codes[at]]
            letter = int(fold[codes[at]])
            if at > start and (letter == _HYPHEN or kind == SPACE):
                part_key = _BASIS
                continue

            shape |= _shape_of(kind, at == start)
            plain_key = (plain_key ^ np.uint64(letter)) * _PRIME
            part_key = (part_key ^ np.uint64(letter)) * _PRIME

            is_latin = _A <= letter < _A + _N_LETTERS
            letter_number = letter - _A + 1 if is_latin else 0
            ending = (ending << BITS_PER_LETTER) & (N_ENDINGS - 1) | letter_number

        keys[PLAIN, span] = plain_key
        keys[LAST_PART, span] = part_key
        keys[ENDING, span] = ending
        shapes[span] = shape


@kernel
def _shape_of(kind: int, is_first: bool) -> int:
    """The bits that one character adds to its word's shape."""
    if kind == SMALL:
        return HAS_LETTER
    if kind == CAPITAL:
        return HAS_LETTER | (OPENS_CAPITAL if is_first else INNER_CAPITAL)
    return HAS_DIGIT if kind == DIGIT else 0
