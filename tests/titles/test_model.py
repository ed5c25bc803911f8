import pytest

from fastseg.kernels.phrase_features import Cue, Measure
from fastseg.titles import model


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_shipped_rankers_have_weights_for_each_feature(language):
    ranker = model.shipped_model().ranker(language)
    assert ranker.layer.shape[-1] == len(Measure) + len(Cue)
    assert ranker.cue_weights.shape[0] == len(Cue)


@pytest.mark.parametrize("part", ["measures", "cues", "tags"])
@pytest.mark.parametrize("change", [lambda names: ["NEW", *names], lambda names: names[::-1]], ids=["added", "moved"])
def test_weights_that_were_fitted_with_other_features_are_refused(monkeypatch, part, change):
    layout = model.layout()
    layout[part] = change(layout[part])
    monkeypatch.setattr(model, "layout", lambda: layout)
    load_without_cache = model.shipped_model.__wrapped__
    with pytest.raises(RuntimeError, match=f"fitted with other {part}.*training.titles"):
        load_without_cache()
