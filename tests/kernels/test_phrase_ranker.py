import numpy as np
import pytest

from fastseg.kernels.phrase_ranker import Ranker, score_phrases
from tests import naive

N_HIDDEN = 5
N_CUES = 3
N_WORDS = 7


@pytest.mark.parametrize("n_phrases", [0, 1, 7, 150])
@pytest.mark.parametrize("n_measures", [1, 6])
def test_score_phrases(n_phrases, n_measures):
    rng = np.random.default_rng(n_measures)

    def drawn(*shape):
        return rng.normal(size=shape).astype(np.float32)

    ranker = Ranker(
        cue_weights=drawn(N_CUES, N_WORDS),
        layer=drawn(N_HIDDEN, n_measures + N_CUES),
        bias=drawn(N_HIDDEN),
        output=drawn(N_HIDDEN),
    )
    inputs = drawn(n_measures + N_CUES, n_phrases)
    cues = rng.integers(N_WORDS, size=(N_CUES, n_phrases))
    expected = naive.score_phrases(ranker, inputs[:n_measures].T, cues.T)

    scores = np.zeros(n_phrases, np.float32)
    score_phrases(ranker, cues, inputs, scores)
    assert scores.tolist() == pytest.approx(expected, abs=1e-4)
