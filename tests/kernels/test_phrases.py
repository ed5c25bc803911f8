import math
import random

import numpy as np
import pytest

from fastseg import Transcript
from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrases import Variety
from fastseg.storage.archive import load_archive
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from fastseg.titles.candidates import Candidates
from fastseg.titles.grammar import TRAITS
from fastseg.titles.model import KIND, SHIPPED, VERSION, TitleModel
from tests import naive

VOCABULARY = "the the of and we roof roof gutters wet Paris item 5 mending paint problem , . ?".split()
EDGES = [0, 1, 7, 17]


@pytest.fixture(params=range(8))
def tokens(request):
    rng = random.Random(request.param)
    texts = [" ".join(rng.choices(VOCABULARY, k=rng.randint(0, 18))) for _ in range(16)]
    speakers = rng.choices(["Mira", "Tobias"], k=EDGES[-1]) if request.param else None
    document = Document(Transcript([*texts, "the only warehouse"], speakers), TermRecipe())
    # `shipped_model` would refuse a new feature until the refit, and a feature should be tested before that.
    _, arrays = load_archive(SHIPPED, KIND, VERSION)
    _, tokens = TitleModel(arrays).read(document, EDGES)
    return tokens._replace(opening=100, longest=22)


def with_lists(record):
    """The same named tuple, with lists in place of its arrays."""
    return record._make(array.tolist() for array in record)


def by_name(columns, row):
    return {column.name.lower(): row[column] for column in columns}


def test_find_phrases(tokens):
    expected = naive.find_phrases(
        with_lists(tokens.arrays()), with_lists(tokens.grammar), TRAITS.tolist(), tokens.opening, tokens.longest
    )
    assert expected
    assert Candidates.of(tokens).phrases.tolist() == expected


def test_describe_phrases(tokens):
    found = Candidates.of(tokens)
    expected = naive.describe_phrases(found.phrases.tolist(), with_lists(tokens.arrays()), TRAITS.tolist())
    for measures, cues, (expected_measures, expected_cues) in zip(
        found.measures.T, found.cues.T, expected, strict=True
    ):
        assert by_name(Measure, measures) == pytest.approx(expected_measures, rel=1e-5)
        assert by_name(Cue, cues) == expected_cues


def test_no_measure_is_negative_since_the_ranker_takes_logarithms(tokens):
    assert Candidates.of(tokens).measures.min() >= 0


@pytest.mark.parametrize("variety", [Variety(0.0, 0.0), Variety(0.7, 0.0), Variety(0.7, math.pi)])
def test_pick_phrases(tokens, variety):
    found = Candidates.of(tokens)
    scores = np.random.default_rng(0).choice([-np.inf, *range(-4, 5)], len(found.phrases))
    phrases = found.phrases.tolist()
    expected = naive.pick_phrases(phrases, len(EDGES) - 1, scores.tolist(), tokens.terms.tolist(), *variety, 5)
    assert found.best(tokens, scores, 5, variety).tolist() == expected
