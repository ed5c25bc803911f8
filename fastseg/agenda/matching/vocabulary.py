"""What is known of words before any meeting: the lists in `words.txt`, and how rare each word is."""

import functools
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels import scan, speech
from fastseg.terms.lexicon import CueLexicon, builtin_lexicon
from fastseg.terms.scanner import Tokens, scan_texts

NO_STEM = -1

_COMMENT = re.compile(r"^#.*", re.MULTILINE)
_SECTION = re.compile(r"\[(?P<name>\w+)\](?P<lines>[^[]*)")


class Vocabulary(NamedTuple):
    """The lists in `words.txt`. A word is given by its stem, which is the index of a word of `tokens`."""

    tokens: Tokens
    lexicon: CueLexicon
    opening: frozenset[int]
    closing: frozenset[int]
    routine: frozenset[int]  # including the opening and closing words
    steering: list[list[int]]
    item_word: int
    numbers: list[int]  # 0, 1, 2 and so on
    same_as: dict[int, int]  # from "two" to "2", and from "topic" to "item"
    synonyms: dict[int, list[int]]


class Rarities(NamedTuple):
    """The scanner's keys of common words, ascending. Each has a value from 0, if all talk has it, up to 1."""

    keys: Integers
    values: Floats

    def of(self, keys: Integers) -> Floats:
        """The rarity of each word. It is 1 for one that is not listed."""
        nearest = self.keys[:-1].searchsorted(keys)
        return np.where(self.keys[nearest] == keys, self.values[nearest], 1.0)


def stems_of(lexicon: CueLexicon, *scanned: Tokens) -> Integers:
    """For the distinct words of each text in turn, the index of the first word with the same stem, or NO_STEM."""
    keys = np.concatenate([tokens.keys for tokens in scanned])
    kinds = np.concatenate([tokens.kinds for tokens in scanned])
    spelling = np.concatenate([tokens.spelling for tokens in scanned])
    # Passed off as ideographs, even the shortest words get a stem. "AI" and "Q3" name items.
    kinds[kinds < scan.KANA] = scan.IDEOGRAPH
    return speech.describe_words(keys, kinds, spelling, *lexicon)[:, speech.TERM]


@functools.cache
def builtin_vocabulary() -> Vocabulary:
    text = _COMMENT.sub("", Path(__file__).with_name("words.txt").read_text("utf-8"))
    listed = [(part["name"], line) for part in _SECTION.finditer(text) for line in part["lines"].strip().splitlines()]
    tokens = scan_texts([line for _, line in listed])
    # No listed word is a stop word here. An entry of 0 would end a search, so they become ordinary cues.
    phrases, entries = builtin_lexicon()
    lexicon = CueLexicon(phrases, np.where(np.isin(phrases, tokens.keys), 1, entries))
    stems = stems_of(lexicon, tokens)[tokens.ids]
    lines: dict[str, list[list[int]]] = {}
    for (name, _), line in zip(listed, np.split(stems, tokens.offsets[1:-1]), strict=True):
        lines.setdefault(name, []).append(line[line != NO_STEM].tolist())
    words = {name: frozenset(stem for line in section for stem in line) for name, section in lines.items()}
    return Vocabulary(
        tokens,
        lexicon,
        opening=words["opening"],
        closing=words["closing"],
        routine=words["routine"] | words["opening"] | words["closing"],
        steering=lines["steering"],
        item_word=lines["item"][0][0],
        numbers=[line[0] for line in lines["numbers"]],
        same_as={stem: line[0] for line in lines["numbers"] + lines["item"] for stem in line},
        synonyms={stem: line for line in lines["alike"] for stem in line},
    )
