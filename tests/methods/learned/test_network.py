"""Fitting the network. test_version_3.py checks that a stored one means what it did."""

import numpy as np
import pytest

from fastseg.methods.learned.network import Spacing
from training.cut_network import Batch, gradient, untrained

N_INPUTS = 11
FIRST_COLUMNS = np.array([0, 20, 23, 60])


def random_batch(rng):
    n_columns = FIRST_COLUMNS[-1]
    weights = rng.random(n_columns, np.float32)
    weights[FIRST_COLUMNS[1:] - 1] = weights[FIRST_COLUMNS[1:] - 2] = 0
    return Batch(
        inputs=rng.standard_normal((N_INPUTS, n_columns), np.float32),
        spacing=Spacing(rng.exponential(0.1, n_columns).astype(np.float32), FIRST_COLUMNS),
        labels=(rng.random(n_columns) < 0.3).astype(np.float32),
        weights=weights,
        odds=rng.standard_normal(n_columns, np.float32),
    )


def loss(network, batch):
    odds = batch.odds + network.lift(batch.inputs, batch.spacing).astype(float)
    return batch.weights @ (np.logaddexp(0, odds) - batch.labels * odds)


def test_the_gradient_gives_the_change_in_the_loss():
    rng = np.random.default_rng(0)
    ones = np.ones(N_INPUTS, np.float32)
    network = untrained(np.arange(N_INPUTS, dtype=np.uint16), ones, ones, rng)
    batch = random_batch(rng)
    for layer, slopes in zip(network.layers(), gradient(network, batch), strict=True):
        for array, slope in zip(layer, slopes, strict=True):
            step = 1e-3 * slope / np.linalg.norm(slope)
            array += step
            higher = loss(network, batch)
            array -= 2 * step
            lower = loss(network, batch)
            array += step
            assert (higher - lower) / 2 == pytest.approx((slope * step).sum(), rel=0.02)
