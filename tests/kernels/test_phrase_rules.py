from itertools import pairwise

import numpy as np
import pytest

from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.kernels.phrase_rules import Rules, adjust_scores
from fastseg.kernels.phrases import FIRST, LAST, N_PHRASE_COLUMNS
from tests import naive

EDGES = [0, 0, 1, 20, 40, 60]
N_PHRASES = EDGES[-1]
RULES = Rules(
    fuller_bonus=0.4,
    fewest_links=1.0,
    most_links=2.0,
    stray_word_penalty=0.15,
    stray_name_penalty=0.6,
    misheard_rarity=2.0,
    misheard_penalty=0.3,
    number_tag=2.0,
    names_if_numbered=1.0,
    numbered_penalty=2.5,
)


@pytest.mark.parametrize("seed", range(8))
def test_adjust_scores(seed):
    rng = np.random.default_rng(seed)
    # Each phrase has three tokens, of which the last may have no term.
    terms = rng.integers((1, 1, 0), 4, (N_PHRASES, 3))
    phrases = np.zeros((N_PHRASES, N_PHRASE_COLUMNS), np.int64)
    phrases[:, FIRST] = np.arange(0, terms.size, 3)
    phrases[:, LAST] = phrases[:, FIRST] + 2
    measures = rng.integers(0, 4, (len(Measure), N_PHRASES)).astype(np.float32)
    measures[Measure.CONTENT_WORDS] = rng.integers(1, 3, N_PHRASES)
    cues = rng.integers(0, 3, (len(Cue), N_PHRASES))
    scores = rng.normal(size=N_PHRASES).astype(np.float32)

    described = []
    for row, (first, middle, last) in enumerate(terms.tolist()):
        named = {measure.name.lower(): measures.item(measure, row) for measure in Measure}
        described.append({**named, "last_tag": cues[Cue.LAST_TAG, row], "terms": (first, last or middle)})
    expected = []
    for low, high in pairwise(EDGES):
        expected += naive.adjust_scores(described[low:high], scores[low:high].tolist(), RULES)

    adjust_scores(phrases, np.array(EDGES), measures, cues, terms.ravel(), RULES, scores)
    assert scores.tolist() == pytest.approx(expected, abs=1e-5)
