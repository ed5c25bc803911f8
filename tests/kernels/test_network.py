import numpy as np

from fastseg.kernels.layout import MISSING
from fastseg.kernels.network import HIGHEST_REACHES, MEAN_REACHES, N_MESSAGE_ROWS, apply_layer, pass_on, squash
from tests import naive
from tests.kernels.talks import assert_columns, batches


def normal(rng, *shape):
    return rng.standard_normal(shape, np.float32)


def test_squash_equals_its_twin():
    rng = np.random.default_rng(0)
    for n_columns in rng.integers(1, 80, 30):
        evidence = 100 * normal(rng, 9, n_columns) ** 3
        evidence[rng.random(evidence.shape) < 0.2] = MISSING
        rows = rng.integers(9, size=5).astype(np.uint16)
        centres = normal(rng, 5)
        spreads = np.exp(normal(rng, 5))
        out = np.full((5, n_columns), np.nan, np.float32)
        squash(evidence, rows, centres, spreads, out)
        assert_columns(out, naive.squash(evidence[rows], centres, spreads).T)


def test_apply_layer_equals_its_twin():
    rng = np.random.default_rng(0)
    for n_units, n_inputs, n_columns in rng.integers(1, (6, 30, 700), (40, 3)):
        weights = normal(rng, n_units, n_inputs)
        bias = normal(rng, n_units)
        inputs = normal(rng, n_inputs, n_columns)
        least = float(rng.choice([0, -np.inf]))
        out = np.full((n_units, n_columns), np.nan, np.float32)
        apply_layer(weights, bias, inputs, least, out)
        assert_columns(out, naive.apply_layer(weights, bias, inputs, least).T)


def test_pass_on_equals_its_twin():
    rng = np.random.default_rng(0)
    reaches = [*HIGHEST_REACHES, *MEAN_REACHES]
    for batch in batches(rng, 15):
        messages = np.maximum(normal(rng, N_MESSAGE_ROWS, batch.size), 0)
        lengths = rng.exponential(0.1, batch.size).astype(np.float32)
        before, after = np.zeros((2, N_MESSAGE_ROWS, batch.size), np.float32)
        pass_on(messages, lengths, batch.first_columns, before, after)
        for _, own_messages, own_lengths, own_before, own_after in batch.each(messages, lengths, before, after):
            expected_before, expected_after = naive.pass_on(own_messages, own_lengths, reaches)
            assert_columns(own_before, expected_before)
            assert_columns(own_after, expected_after)
