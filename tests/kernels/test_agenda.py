import numpy as np
import pytest

from fastseg.kernels.agenda_chain import Ways, chain_chances
from fastseg.kernels.agenda_clues import ALONE, N_MEASURES, Mentions, find_mentions, measure_clues
from tests import naive


@pytest.mark.parametrize("seed", range(20))
def test_find_mentions(seed):
    rng = np.random.default_rng(seed)
    said = rng.integers(4, size=rng.choice([0, 1, 30]))
    clues = np.column_stack([rng.integers(5, size=8), rng.choice([ALONE, 0, 1, 2], size=8)])
    offsets, found = find_mentions(said, 5, clues)
    expected = naive.find_mentions(said.tolist(), [clue[clue != ALONE].tolist() for clue in clues])
    assert [part.tolist() for part in np.split(found, offsets[1:-1])] == expected


@pytest.mark.parametrize("seed", range(20))
def test_measure_clues(seed):
    rng = np.random.default_rng(seed)
    places = [np.sort(rng.integers(60, size=rng.integers(6))) for _ in range(5)]
    rows = rng.integers(3, size=5)
    weights = rng.random(5)
    # Some blocks are empty.
    edges = np.sort([0, 60, *rng.integers(20, size=6) * 3])
    found = np.zeros((3, N_MEASURES, 7), np.float32)
    measure_clues(Mentions(np.cumsum([0, *map(len, places)]), np.concatenate(places)), rows, weights, edges, 6.0, found)
    expected = np.zeros(found.shape)
    for row, weight, own in zip(rows, weights, places, strict=True):
        expected[row] += weight * np.transpose(naive.measure_clues(own.tolist(), edges.tolist(), 6))
    np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_chain_chances(seed):
    rng = np.random.default_rng(seed)
    n_blocks, n_states, n_manners = rng.integers([1, 2, 1], [5, 5, 3])
    stays, opens, leaves = rng.lognormal(size=(3, n_blocks, n_states))
    opens[:, 0] = 0
    odds = Ways(stays, opens, leaves, rng.lognormal(size=(n_manners, n_states, n_states)))
    found = Ways(*[np.zeros(table.shape) for table in odds])
    log_total = chain_chances(odds, found)
    expected, expected_log_total = naive.chain_chances(*odds)
    assert log_total == pytest.approx(expected_log_total)
    for table, expected_table in zip(found, expected, strict=True):
        np.testing.assert_allclose(table, expected_table, atol=1e-12)
