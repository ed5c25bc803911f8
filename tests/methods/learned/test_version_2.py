"""What version 2 of the file adds. test_files.py has the checks that it shares with version 1."""

import json

import numpy as np
import pytest

from fastseg import Learned, segment
from fastseg.errors import ModelError
from fastseg.kernels.speech import CLASS_MASK
from fastseg.methods.learned.files import KIND, VERSION
from fastseg.storage.archive import Archive, load_archive
from tests.methods.learned.test_files import STORED as VERSION_1
from tests.methods.learned.test_files import TALK, assert_sound

# Its weights are arbitrary, with a tree on every row of the evidence, so that a change to any row moves the result.
STORED = VERSION_1.with_name("learned-v2.npz")
PINNED = json.loads(STORED.with_suffix(".json").read_text("utf-8"))
HEADER, ARRAYS = load_archive(STORED, KIND, 2)


@pytest.fixture
def load_changed(tmp_path):
    def load(**changes):
        parts = ({name: changes.get(name, value) for name, value in part.items()} for part in (HEADER, ARRAYS))
        Archive(KIND, 2, *parts).save(tmp_path / "model.npz")
        return Learned.load(tmp_path / "model.npz")

    return load


def assert_as_pinned(method):
    result = segment(TALK, method, n_segments=9)
    assert result.scores.tolist() == pytest.approx(PINNED["scores"], abs=2e-6)
    assert list(result.boundaries) == PINNED["boundaries"]
    assert result.confidences == pytest.approx(PINNED["confidences"], abs=1e-5)


def test_it_loads_and_means_what_it_did():
    """If this fails, users' models have changed their meaning: give the new evidence a new name."""
    assert_as_pinned(Learned.load(STORED))


def test_rows_and_cues_go_by_their_names_and_not_their_places(load_changed):
    rows = {name: len(HEADER["rows"]) - 1 - array for name, array in ARRAYS.items() if name.startswith("rows")}
    classes = ARRAYS["entries"] & CLASS_MASK
    entries = np.where(classes, ARRAYS["entries"] - 2 * classes + len(HEADER["cue_classes"]) + 1, ARRAYS["entries"])
    names = {name: HEADER[name][::-1] for name in ("rows", "cue_classes")}
    assert_as_pinned(load_changed(**rows, **names, entries=entries))


def test_a_model_of_version_1_is_saved_in_the_current_version_and_scores_the_same(tmp_path):
    old = Learned.load(VERSION_1)
    old.save(tmp_path / "new.npz")
    assert load_archive(tmp_path / "new.npz", KIND, VERSION)[0]["version"] == VERSION
    before, after = (segment(TALK, method) for method in (old, Learned.load(tmp_path / "new.npz")))
    assert (before.scores.tolist(), before.confidences) == (after.scores.tolist(), after.confidences)


@pytest.mark.parametrize("change", [{"model": "tea leaves"}, {"rows": ["tea leaves"]}, {"cue_classes": ["tea leaves"]}])
def test_a_name_from_a_later_fastseg_asks_for_an_upgrade(load_changed, change):
    with pytest.raises(ModelError, match=r"model\.npz: needs 'tea leaves' .*upgrade"):
        load_changed(**change)


@pytest.mark.parametrize("name", [name for name in HEADER if name not in ("format", "version")])
def test_an_impossible_header(load_changed, name):
    for value in None, -1, [1], np.nan, []:
        with pytest.raises(ModelError, match="is damaged"):
            load_changed(**{name: value})


@pytest.mark.parametrize("name", ["floors", "gates", "weights_0", "rows_ranking", "values_ranking"])
def test_an_array_of_another_shape(load_changed, name):
    with pytest.raises(ModelError, match=f"is damaged .*{name}"):
        load_changed(**{name: ARRAYS[name][..., :-1]})


@pytest.mark.parametrize("extreme", [-9e11, 9e11])
@pytest.mark.parametrize("name", ["floors", "gates", "values_0_0", "values_0_1", "values_ranking"])
def test_extreme_values_give_sound_scores(load_changed, name, extreme):
    assert_sound(load_changed(**{name: np.full_like(ARRAYS[name], extreme)}))
