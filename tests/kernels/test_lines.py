import random

import numpy as np
import pytest

from fastseg.kernels.lines import count_lookalikes, sample_lines
from fastseg.titles.text import codes_of
from tests import naive

seeds = pytest.mark.parametrize("seed", range(8))
OPENING = 15
SAMPLED = 20


def random_lines(rng, count):
    return ["".join(rng.choices("ab屋", k=rng.randint(0, 9))) + "\n" for _ in range(count)]


def starts_of(texts):
    return np.cumsum([0, *map(len, texts)])


@seeds
def test_count_lookalikes(seed):
    lines = random_lines(random.Random(seed), 10 * seed)
    counts = np.empty(len(lines), np.int64)
    count_lookalikes(codes_of("".join(lines)), starts_of(lines), counts)
    assert counts.tolist() == naive.count_lookalikes(lines)


@seeds
def test_sample_lines(seed):
    rng = random.Random(seed)
    segments = [random_lines(rng, count) for count in rng.sample([0, 1, 5, 20, 40], 5)]
    lines = [line for segment in segments for line in segment]
    is_read = np.empty(len(lines), np.bool_)
    sample_lines(starts_of(lines), starts_of(map("".join, segments)), OPENING, SAMPLED, is_read)
    assert is_read.tolist() == naive.sample_lines(segments, OPENING, SAMPLED)
