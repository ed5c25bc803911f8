import numpy as np
import pytest

from fastseg.kernels.keywords import N_SHORT_COLUMNS
from fastseg.titles.tokens import tally
from tests import naive

N_TERMS = 12


@pytest.mark.parametrize("seed", range(12))
def test_tally_terms(seed):
    rng = np.random.default_rng(seed)
    edges = np.r_[0, rng.integers(0, 30, 5).cumsum()]
    terms = rng.integers(0, N_TERMS, edges[-1])
    rates = rng.random(N_TERMS, np.float32) / 100
    rates[rng.random(N_TERMS) < 0.2] = 0
    is_counted = rng.random(terms.size) < 0.7
    expected = np.array(naive.tally_terms(np.where(is_counted, terms, None).tolist(), edges.tolist(), rates.tolist()))
    mentions = (is_counted.nonzero()[0], terms[is_counted], edges)
    assert tally(*mentions, rates, full=True) == pytest.approx(expected, rel=1e-5)
    assert tally(*mentions, np.zeros_like(rates), full=False) == pytest.approx(expected[:, :N_SHORT_COLUMNS])
