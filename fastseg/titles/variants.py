"""Finds the spellings that a speech recogniser gave to one unknown word: Glamsterdam and Glamstadam."""

import re
from collections import defaultdict
from typing import NamedTuple

import jellyfish
import numpy as np

from fastseg.arrays import Flags, Integers
from fastseg.kernels import spellings
from fastseg.text.sounds import Sound, sound_of
from fastseg.titles.forms import Forms
from fastseg.titles.text import Text

_MIN_LETTERS = 5  # shorter names that sound alike are too often different ones
# A sound key has no vowels, so by itself it would make one word of Solana and Selene. So most letters must match too.
_MAX_CHANGED_SHARE = 0.4
# Working out a sound is slow, so a word is compared only with those that open on the same letters.
_OPENING_LETTERS = 3

_WORD_OF_NAME = re.compile(rf"[^\W\d_]{{{_MIN_LETTERS},}}")
_NAME = -1  # stands in place of a form's number for a word of a speaker's name


class Variants(NamedTuple):
    """Two arrays with one entry a form."""

    keys: Integers  # the PLAIN key of the first form that is the same word
    sounds_like_name: Flags

    @classmethod
    def of(cls, text: Text, forms: Forms, is_known: Flags, names: str) -> "Variants":
        """Compare the unknown forms with each other, and with the words of the speakers' `names`."""
        keys = forms.keys[spellings.PLAIN].copy()
        sounds_like_name = np.zeros(keys.size, np.bool_)
        for words in _words_by_opening(text, forms, is_known, names):
            first_by_key: dict[str, tuple[int, Sound]] = {}
            for form, word in words:
                sound = sound_of(word.removesuffix("'s").removesuffix("’s"))
                first_form, first_sound = first_by_key.setdefault(sound.key, (form, sound))
                if form == first_form or not _is_spelled_alike(sound.letters, first_sound.letters):
                    continue
                if first_form == _NAME:
                    sounds_like_name[form] = True
                else:
                    keys[form] = keys[first_form]
        return cls(keys, sounds_like_name)


def _words_by_opening(text: Text, forms: Forms, is_known: Flags, names: str) -> list[list[tuple[int, str]]]:
    """The groups of words that are worth comparing, each word with its form's number. Names come first in a group."""
    groups = defaultdict(list)
    for word in sorted(set(_WORD_OF_NAME.findall(names.lower()))):
        groups[word[:_OPENING_LETTERS]].append((_NAME, word))

    may_vary = ~is_known & (forms.lengths() >= _MIN_LETTERS) & ~forms.have(spellings.HAS_DIGIT)
    varying = may_vary.nonzero()[0]
    starts = forms.form_starts.take(varying).tolist()
    stops = forms.form_stops.take(varying).tolist()
    for form, start, stop in zip(varying.tolist(), starts, stops, strict=True):
        word = text.string[start:stop].lower()
        groups[word[:_OPENING_LETTERS]].append((form, word))
    return [words for words in groups.values() if len(words) > 1 and words[-1][0] != _NAME]


def _is_spelled_alike(first: str, second: str) -> bool:
    return jellyfish.levenshtein_distance(first, second) <= _MAX_CHANGED_SHARE * max(len(first), len(second))
