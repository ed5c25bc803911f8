import random

import numpy as np
import pytest

from fastseg.titles.character_pairs import pair_keys
from fastseg.titles.text import codes_of
from tests import naive


@pytest.mark.parametrize("seed", range(4))
def test_pack_pairs(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices("屋根のサバAaZz", k=40))
    places = rng.choices(range(len(text) - 1), k=20)
    assert pair_keys(codes_of(text), np.array(places)).tolist() == naive.pack_pairs(text, places)
