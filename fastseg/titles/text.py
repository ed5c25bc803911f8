"""A transcript as one text, without the loops and refrains that a speech recogniser invents."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Integers
from fastseg.kernels.lines import count_lookalikes
from fastseg.kernels.loops import N_HASHES, NEWLINE, blank_loops

# The kernels look this many characters ahead, so as many spaces follow every text.
PADDING = 3

# A refrain is an utterance that comes back word for word, as "Thanks for watching" does in each silence.
_MIN_REFRAIN_COPIES = 5
_MIN_REFRAIN_LETTERS = 20
_MIN_LINES_PER_REFRAIN = 4  # where more of the distinct lines come back, the repeats are taken to be real

_BEYOND_16_BITS = re.compile("[\U00010000-\U0010ffff]")


class Text(NamedTuple):
    """The utterances of a transcript, one a line."""

    string: str
    codes: Integers  # `codes_of(string)`, with loops and refrains turned into line ends
    lines: Integers  # utterance `u` starts at the character `lines[u]`
    edges: Integers  # segment `s` is the characters `[edges[s], edges[s + 1])`
    turns: Integers  # the same for each turn, which is all that one speaker says before another speaks

    @classmethod
    def of(cls, texts: list[str], speakers: Integers, edges: Sequence[int], letters_per_character: int = 1) -> "Text":
        """Join the utterances, which `speakers` and `edges` go by. A character says as much as some Latin letters."""
        string = "\n".join([*texts, ""])
        codes = codes_of(string)
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        lines = np.arange(len(texts) + 1)  # the line ends before each utterance
        lines[1:] += lengths.cumsum()
        is_long = lengths >= _MIN_REFRAIN_LETTERS / letters_per_character
        refrains = _refrains(texts, _possible_refrains(codes, lines, is_long))

        blank_loops(codes[:-PADDING], np.zeros(N_HASHES, np.int64))
        for line in refrains:
            codes[lines[line] : lines[line + 1]] = NEWLINE
        return cls(string, codes, lines, lines.take(edges), lines[_is_turn_edge(speakers)])

    def without_loops(self, start: int, stop: int) -> str:
        """A stretch of the text, with line ends in place of loops and refrains."""
        return self.codes[start:stop].astype("<u2", copy=False).tobytes().decode("utf-16-le", "replace")


def codes_of(string: str) -> Integers:
    """One uint16 for each character, and then the padding. A character that needs more bits becomes U+FFFF."""
    string += " " * PADDING
    encoded = string.encode("utf-16-le", "surrogatepass")
    if len(encoded) > 2 * len(string):
        encoded = _BEYOND_16_BITS.sub("\uffff", string).encode("utf-16-le", "surrogatepass")
    return np.frombuffer(encoded, "<u2").astype(np.uint16)


def _is_turn_edge(speakers: Integers) -> Flags:
    """Whether each utterance opens a turn, and then True for the end. Without speakers, all is one turn."""
    is_edge = np.ones(speakers.size + 1, np.bool_)
    is_edge[1:-1] = speakers[1:] != speakers[:-1]
    return is_edge


def _possible_refrains(codes: Integers, lines: Integers, is_long: Flags) -> list[int]:
    """Those of the long lines that look like enough others. Mostly there are none."""
    counts = np.empty(is_long.size, np.int64)
    count_lookalikes(codes, lines, counts)
    return (is_long & (counts >= _MIN_REFRAIN_COPIES)).nonzero()[0].tolist()


def _refrains(texts: list[str], possible_lines: list[int]) -> list[int]:
    """The numbers of the utterances that are refrains."""
    counts = Counter(map(texts.__getitem__, possible_lines))
    refrains = {text for text, count in counts.items() if count >= _MIN_REFRAIN_COPIES}
    if not refrains or len(refrains) * _MIN_LINES_PER_REFRAIN > len(set(texts)):
        return []
    return [line for line in possible_lines if texts[line] in refrains]
