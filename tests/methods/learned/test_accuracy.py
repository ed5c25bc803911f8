"""Floors under the shipped weights on real transcripts. Each lies .01 to .03 from what the dev splits give."""

import numpy as np
import pytest

from benchmarks.accuracy import GROUPS, read_all, scores_of, sliver_share

pytestmark = pytest.mark.filterwarnings("ignore::fastseg.errors.FastsegWarning")

# The least near F and the most Pk.
FLOORS = {
    "Research sets": (0.6, 0.285),
    "Familiar English": (0.59, 0.255),
    "Familiar Japanese": (0.755, 0.15),
    "Unfamiliar English": (0.575, 0.28),
    "Unfamiliar Japanese": (0.575, 0.275),
    "Other languages": (0.47, 0.33),
    "English conversation, model-labelled": (0.63, 0.26),
    "Japanese conversation, model-labelled": (0.495, 0.33),
}


@pytest.mark.parametrize("group", GROUPS)
def test_the_dev_splits(corpora, group):
    names = GROUPS[group].split()
    near_f, pk, *_ = np.mean([scores_of(read_all(corpora / name / "dev")) for name in names], axis=0)
    assert near_f >= FLOORS[group][0] and pk <= FLOORS[group][1]


@pytest.mark.parametrize(("granularity", "most"), [(1, 0.01), (2, 0.03)])
def test_zoom_calls_have_few_slivers(corpora, granularity, most):
    assert sliver_share(read_all(corpora / "zoom_vtt", "*.vtt"), granularity) <= most
