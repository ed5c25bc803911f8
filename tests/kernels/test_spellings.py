import random

import numpy as np
import pytest

from fastseg.kernels.spellings import ENDING, LAST_PART, PLAIN, Spans
from fastseg.titles.forms import Forms, script
from fastseg.titles.text import codes_of
from tests import naive

seeds = pytest.mark.parametrize("seed", range(8))
WORDS = (
    "roof Roof ROOF roofs roof's C++ C# #12 EIP-8253 EIP8253 Node.js U.S. St. No. 5 3.5 mm-hmm hmm it's and/or "
    "Glamsterdam Glamstadam Hegota Hakota Egota Verkle Merkle Ferry Fairy .NET .Net done.Next Socket.IO"
).split()
SEPARATORS = [" ", " ", ", ", ". ", "?\n", " - ", "' ", "\n\n"]


def numbered(values):
    """Numbers that show which of the values are equal."""
    numbers, _, _ = naive.number_keys(values, [])
    return numbers


def made_up_word(rng):
    letters = rng.choices("aebpkg", k=rng.randint(1, 4))
    return "".join(letters) + rng.choice(["", "'s", "rt", "-t"])


@seeds
def test_cut_words(seed):
    rng = random.Random(seed)
    text = "".join(rng.choice(WORDS) + rng.choice(SEPARATORS) for _ in range(99))
    forms = Forms.of(codes_of(text), script())
    spans = naive.cut_words(text)
    assert list(zip(forms.starts.tolist(), forms.stops.tolist(), strict=True)) == spans
    assert forms.numbers.tolist() == numbered([text[start:stop] for start, stop in spans])


@seeds
def test_cut_words_in_some_lines(seed):
    rng = random.Random(seed)
    lines = [" ".join(rng.choices(WORDS, k=rng.randint(0, 5))) + "\n" for _ in range(30)]
    edges = np.cumsum([0, *map(len, lines)])
    read = np.array(sorted(rng.sample(range(len(lines)), 12)))
    forms = Forms.of(codes_of("".join(lines)), script(), Spans(edges[read], edges[read + 1]))
    blanked = "".join(line if number in read else " " * len(line) for number, line in enumerate(lines))
    assert list(zip(forms.starts.tolist(), forms.stops.tolist(), strict=True)) == naive.cut_words(blanked)


@seeds
def test_spelling_keys(seed):
    rng = random.Random(seed)
    text = " ".join(WORDS + [made_up_word(rng) for _ in range(99)])
    forms = Forms.of(codes_of(text), script())
    expected = [naive.spelling_keys(word) for word in forms.written(text)]
    for row, name in {PLAIN: "plain", LAST_PART: "last part"}.items():
        assert numbered(forms.keys[row].tolist()) == numbered([word[name] for word in expected])
    assert forms.keys[ENDING].tolist() == [word["ending"] for word in expected]
    assert forms.shapes.tolist() == [word["shape"] for word in expected]
