"""What version 3 of the file adds: a stage's network, and the length of a user's transcripts."""

import json
import re

import numpy as np
import pytest

from fastseg import Learned, segment
from fastseg.errors import ModelError
from fastseg.methods.learned.files import KIND
from fastseg.storage.archive import Archive, load_archive
from tests.methods.learned.test_files import TALK, assert_sound
from tests.methods.learned.test_version_2 import STORED as VERSION_2
from tests.methods.planted import cued

# It is the model of version 2 with an arbitrary network, which reads every row that is filled before the trees run.
STORED = VERSION_2.with_name("learned-v3.npz")
PINNED = json.loads(STORED.with_suffix(".json").read_text("utf-8"))
HEADER, ARRAYS = load_archive(STORED, KIND, 3)
OF_THE_NETWORK = [name for name in ARRAYS if re.match("n_rounds|inputs|centres|spreads|layer|bias", name)]


@pytest.fixture
def load_changed(tmp_path):
    def load(**changes):
        arrays = {name: array for name, array in (ARRAYS | changes).items() if array is not None}
        Archive(KIND, 3, HEADER, arrays).save(tmp_path / "model.npz")
        return Learned.load(tmp_path / "model.npz")

    return load


def test_it_loads_and_means_what_it_did_also_when_saved_again(tmp_path):
    """If this fails, users' models have changed their meaning."""
    Learned.load(STORED).save(tmp_path / "again.npz")
    for path in STORED, tmp_path / "again.npz":
        result = segment(TALK, Learned.load(path), n_segments=9)
        assert result.scores.tolist() == pytest.approx(PINNED["scores"], abs=2e-6)
        assert list(result.boundaries) == PINNED["boundaries"]


def test_a_model_of_version_2_scores_the_same_when_saved_again(tmp_path):
    old = Learned.load(VERSION_2)
    old.save(tmp_path / "new.npz")
    before, after = (segment(TALK, method) for method in (old, Learned.load(tmp_path / "new.npz")))
    assert (before.scores.tolist(), before.confidences) == (after.scores.tolist(), after.confidences)


def test_a_trained_model_keeps_the_length_of_its_transcripts(tmp_path):
    talks = [cued(seed) for seed in range(3)]
    Learned.train(talks, jobs=1).save(tmp_path / "model.npz")
    words = np.median([len(" ".join(talk.texts).split()) for talk in talks])
    assert Learned.load(tmp_path / "model.npz").model.usual_words == pytest.approx(words, rel=0.2)


@pytest.mark.parametrize("name", OF_THE_NETWORK)
def test_an_array_that_is_missing_or_of_another_shape(load_changed, name):
    for value in None, ARRAYS[name][..., :-1], ARRAYS[name][None]:
        with pytest.raises(ModelError, match="is damaged"):
            load_changed(**{name: value})


@pytest.mark.parametrize(
    ("name", "value"), [("n_rounds", 4), ("inputs_0", 255), ("spreads_0", 0), ("layer_0_2", 1e6), ("bias_0_1", -1e6)]
)
def test_a_value_out_of_range(load_changed, name, value):
    with pytest.raises(ModelError, match=f"is damaged .*{name}"):
        load_changed(**{name: np.full_like(ARRAYS[name], value)})


def test_the_largest_weights_give_sound_scores(load_changed):
    largest = {name: np.full_like(ARRAYS[name], 30) for name in ARRAYS if name.startswith(("layer", "bias"))}
    assert_sound(load_changed(**largest, centres_0=np.full_like(ARRAYS["centres_0"], -9e11)))
