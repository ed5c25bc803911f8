import random

import numpy as np
import pytest

from fastseg.kernels.english_words import Guesses, People, Unknown, guess_classes, refine_tags
from fastseg.kernels.spellings import ENDING, N_ENDINGS
from fastseg.titles.forms import Forms, ending_key, script
from fastseg.titles.text import codes_of
from tests import naive

seeds = pytest.mark.parametrize("seed", range(8))

WORDS = "uh Uh x5 #12 21st 9pm 12k don't Mira Mira's blorp blorp's short-lived Long-lived mm-hmm Wi-Fi , ( ?".split()
LISTED = ["lived", "hmm"]
# The classes here lie above those that `script` gives to punctuation.
CLASSES = {"last part": 101, "ending": 102, "name": 103, "code": 104, "other": 105}

N_FORMS = 6
N_TAGS = 4
N_USAGES = 3
N_SIGNS = 3
N_PLACES = 6
NAME = 1
PERSON = 2


@seeds
def test_guess_classes(seed):
    text = " ".join(random.Random(seed).sample(WORDS, 15))
    codes = codes_of(text)
    forms = Forms.of(codes, script())
    words = forms.written(text)
    last_parts = [word.split("-")[-1] for word in words]
    entries = np.array([LISTED.index(part) if part in LISTED else -1 for part in last_parts])
    unknown = Unknown(forms.form_starts, forms.form_stops, forms.shapes, forms.keys[ENDING], entries)
    guesses = Guesses(
        by_last_part=np.full(len(LISTED), CLASSES["last part"], np.uint8),
        by_ending=np.full(N_ENDINGS, CLASSES["ending"], np.uint8),
        is_number_ending=np.isin(np.arange(N_ENDINGS), list(map(ending_key, ("st", "th", "pm")))),
        name=CLASSES["name"],
        code=CLASSES["code"],
        other=CLASSES["other"],
    )
    classes = np.empty(len(words), np.uint8)
    guess_classes(codes, script(), unknown, guesses, classes)

    for word, found in zip(words, classes.tolist(), strict=True):
        expected = {**CLASSES, "punctuation": script().punctuation_tags[ord(word[0])]}
        assert found == expected[naive.guess_classes(word, LISTED)], word


@seeds
def test_refine_tags(seed):
    rng = np.random.default_rng(seed)
    forms = rng.integers(0, N_FORMS, seed * 30)
    tags = rng.integers(0, N_TAGS, forms.size, np.uint8)
    usages = rng.integers(0, N_USAGES, N_FORMS, np.uint8)
    by_usage = np.array([rng.permutation(N_TAGS) for _ in range(N_USAGES)], np.uint8)
    allows = rng.random((N_SIGNS, N_PLACES, N_TAGS)) < 0.6
    signs = [[set(np.flatnonzero(place)) for place in sign] for sign in allows]

    expected = naive.refine_tags(forms.tolist(), tags.tolist(), usages, by_usage.tolist(), signs, NAME, PERSON)
    (bits,) = np.packbits(allows, axis=0)
    refine_tags(forms, usages, by_usage, People(bits, NAME, PERSON), tags)
    assert tags.tolist() == expected
