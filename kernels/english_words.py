"""The two steps of tagging that only English has: one before `tagging.py` does its work, and one after."""

from typing import NamedTuple

import numpy as np

from fastseg.kernels.decorator import kernel
from fastseg.kernels.spellings import DIGIT, HAS_LETTER, OPENS_CAPITAL, POSSESSIVE, Script

_MIN_UNKNOWN_LETTERS = 3  # a shorter unknown word without a capital is mostly broken-off speech
_MAX_MENTIONS_PER_SIGN = 7  # a name is a person's if one mention in this many shows it
_TAGS_BEFORE_NAME = 2  # in a sign

_NUMBER_SIGN = ord("#")
_APOSTROPHE = ord("'")


class Unknown(NamedTuple):
    """Forms that the lexicon does not list. `spellings.py` describes shapes and endings."""

    starts: np.ndarray  # int64, in the text
    stops: np.ndarray  # int64
    shapes: np.ndarray  # uint8
    endings: np.ndarray  # uint64
    last_parts: np.ndarray  # int64: the lexicon's entry for what follows its last hyphen, or -1


class Guesses(NamedTuple):
    """The classes that an unknown form may get."""

    by_last_part: np.ndarray  # uint8
    by_ending: np.ndarray  # uint8
    is_number_ending: np.ndarray  # bool: it makes a number an ordinal or a time, as in 21st and 9am
    name: int
    code: int
    other: int


class People(NamedTuple):
    """How the names of people are told from other names."""

    # uint8: [place, tag] has a bit for each sign that allows the tag at that place. The name's own place is the third.
    signs: np.ndarray
    name: int  # the tag of any name
    person: int  # the tag that a person's name gets


@kernel
def guess_classes(codes: np.ndarray, script: Script, unknown: Unknown, guesses: Guesses, classes: np.ndarray) -> None:
    """Fill in each unknown form's class (uint8)."""
    kinds, fold, punctuation_tags = script
    starts, stops, shapes, endings, last_parts = unknown
    by_last_part, by_ending, is_number_ending, name, code, other = guesses
    for form in range(classes.size):
        shape = shapes[form]
        initial = codes[starts[form]]
        is_broken_off = (stops[form] - starts[form] < _MIN_UNKNOWN_LETTERS) & (shape == HAS_LETTER)
        is_ordinal_or_time = (kinds[initial] == DIGIT) & is_number_ending[endings[form]]
        is_contraction = (fold[codes[stops[form] - 2]] == _APOSTROPHE) & (shape & POSSESSIVE == 0)
        if shape == 0:
            classes[form] = punctuation_tags[initial]
        elif initial == _NUMBER_SIGN:
            classes[form] = code
        elif is_broken_off | is_ordinal_or_time | is_contraction:
            classes[form] = other
        elif last_parts[form] >= 0:
            classes[form] = by_last_part[last_parts[form]]  # short-lived, mm-hmm
        elif shape & OPENS_CAPITAL:
            classes[form] = name
        else:
            classes[form] = by_ending[endings[form]]


@kernel
def refine_tags(forms: np.ndarray, usages: np.ndarray, by_usage: np.ndarray, people: People, tags: np.ndarray) -> None:
    """Change each token's tag to `by_usage[usage of its form, tag]`, and then tag the names of people as such.

    `forms` (int64) numbers each token's spelling. Usages and tags are uint8.
    """
    signs, name, person = people
    names = np.empty(tags.size, np.int64)
    n_names = 0
    for at in range(tags.size):
        tags[at] = by_usage[usages[np.uint64(forms[at])], tags[at]]
        names[n_names] = at
        n_names += tags[at] == name

    # Each mention of a form costs it one point, and each sign makes up for several.
    points = np.zeros(usages.size, np.int64)
    for mention in range(n_names):
        at = names[mention]
        fitting = -1
        for place in range(signs.shape[0]):
            near = min(max(at + place - _TAGS_BEFORE_NAME, 0), tags.size - 1)
            fitting &= signs[place, tags[near]]
        points[forms[at]] += _MAX_MENTIONS_PER_SIGN * (fitting != 0) - 1

    for mention in range(n_names):
        at = names[mention]
        if points[forms[at]] >= 0:
            tags[at] = person
