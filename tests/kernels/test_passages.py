import numpy as np
import pytest

from fastseg.kernels.passages import READ, TORN, UNREAD, Limits, Seeds, mark_passages
from tests import naive

NAMES = {UNREAD: "unread", READ: "read", TORN: "torn"}
REACH = 7
LONGEST_GAP = 3


@pytest.mark.parametrize("seed", range(12))
def test_mark_passages(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 90, 5)
    edges = np.r_[0, sizes.cumsum()]
    openings = np.minimum(sizes - 1, 9)
    quotas = rng.integers(0, 4, sizes.size)
    places = np.flatnonzero(rng.random(edges[-1]) < 0.2)
    limits = Limits(rng.random(edges[-1]) < 0.1, rng.random(edges[-1]) < 0.4, REACH, LONGEST_GAP)
    seeds = Seeds(places, rng.random(places.size, np.float32), places.searchsorted(edges))
    marks = np.zeros(edges[-1], np.uint8)
    mark_passages(seeds, edges, openings, quotas, limits, marks)
    assert [NAMES[mark] for mark in marks] == naive.mark_passages(seeds, edges, openings, quotas, limits)
