"""Loading and saving a learned model. `stored.py` checks the parts of a file on the way in."""

import functools
import hashlib
import os
from pathlib import Path

import numpy as np

from fastseg.errors import ModelError
from fastseg.kernels.phrase_scores import N_SPANS
from fastseg.methods.learned import version_1
from fastseg.methods.learned.model import LearnedModel
from fastseg.methods.learned.network import Network
from fastseg.methods.learned.ranking import PeakRanking
from fastseg.methods.learned.rows import TABLE
from fastseg.methods.learned.stored import StoredModel, UnknownNameError, stored_row_type
from fastseg.methods.learned.trees import Forest
from fastseg.storage.archive import Archive, damaged, load_archive
from fastseg.terms.lexicon import CUE_CLASSES

KIND = "fastseg learned method"
VERSION = 3
SHIPPED = Path(__file__).with_name("shipped.npz")

AnyLearnedModel = LearnedModel | version_1.Version1Model

_FIRST_VERSION_WITH_NETWORKS = 3
_MODEL_NAME = "trees with ranked cuts"
# The settings of the ranking in the header, with the least and the most that each may be.
_SETTINGS = {
    "directness": (0.0, 1.0),
    "sliver_share": (0.0, 1.0),
    "sliver_words": (0.01, 1000.0),
    "bar": (1e-9, 1.0),
    "bar_slope": (0.0, 1.0),
}
_USUAL_WORDS = {"usual_words": (0.0, 1e12)}


@functools.cache
def shipped_model() -> LearnedModel:
    model = load_model(SHIPPED)
    assert isinstance(model, LearnedModel)
    return model


def shipped_digest() -> str:
    """The SHA-256 of the shipped model. Weights fitted to its scores record it, to show when they are stale."""
    return hashlib.sha256(SHIPPED.read_bytes()).hexdigest()


def load_model(path: str | os.PathLike[str]) -> AnyLearnedModel:
    header, arrays = load_archive(path, KIND, VERSION)
    stored = StoredModel(header, arrays)
    try:
        if header["version"] == 1:
            stored = version_1.in_current_format(stored)
        if header["version"] < _FIRST_VERSION_WITH_NETWORKS:
            stored.arrays["n_rounds"] = np.zeros(stored.arrays["n_forests"].size, np.uint8)
        if stored.model_name([_MODEL_NAME, version_1.MODEL_NAME]) == version_1.MODEL_NAME:
            return version_1.Version1Model.read(stored)
        return _read(stored)
    except UnknownNameError as error:
        raise ModelError(f"{path}: needs {error}, which this fastseg lacks; upgrade fastseg") from None
    except KeyError as error:
        raise damaged(path, KIND, f"it lacks {error}") from None
    except ValueError as error:
        raise damaged(path, KIND, str(error)) from None


def _read(stored: StoredModel) -> LearnedModel:
    topic_factor, topic_power = stored.topic_length()
    settings = stored.settings(_SETTINGS)
    stages = stored.stages(TABLE, N_SPANS)
    ranking = PeakRanking(stored.forest("_ranking", TABLE), **settings)
    optional = stored.settings(_USUAL_WORDS) if "usual_words" in stored.header else {}
    return LearnedModel(stored.lexicon(), stages, topic_factor, topic_power, ranking, stored.calibration(), **optional)


def archive_of(model: AnyLearnedModel) -> Archive:
    """The whole model, with the shipped stage too, so that the file means the same to every later version."""
    if isinstance(model, LearnedModel):
        ranking_arrays = _forest_arrays(model.picking.forest, "_ranking", len(TABLE.names))
        archive = _archive(model, _MODEL_NAME, TABLE.names, list(_SETTINGS), ranking_arrays)
        if model.usual_words is None:
            return archive
        return archive._replace(header={**archive.header, "usual_words": model.usual_words})
    return _archive(model, version_1.MODEL_NAME, version_1.TABLE.names, list(version_1.SETTINGS), {})


def _archive(
    model: AnyLearnedModel, name: str, rows: list[str], settings: list[str], ranking_arrays: dict[str, np.ndarray]
) -> Archive:
    header = {
        "model": name,
        "rows": rows,
        "cue_classes": CUE_CLASSES,
        "topic_factor": model.topic_factor,
        "topic_power": model.topic_power,
        **{setting: getattr(model.picking, setting) for setting in settings},
    }
    arrays: dict[str, np.ndarray] = {"phrases": model.lexicon.phrases, "entries": model.lexicon.entries}
    for stage_number, stage in enumerate(model.stages):
        arrays[f"known_{stage_number}"] = stage.phrase_weights.known
        arrays[f"weights_{stage_number}"] = stage.phrase_weights.weights
        for forest_number, forest in enumerate(stage.forests):
            arrays |= _forest_arrays(forest, f"_{stage_number}_{forest_number}", len(rows))
        if stage.network:
            arrays |= _network_arrays(stage.network, f"_{stage_number}", len(rows))
    arrays |= ranking_arrays
    arrays["calibration"] = model.calibration
    arrays["n_forests"] = np.array([len(stage.forests) for stage in model.stages], np.uint8)
    arrays["n_rounds"] = np.array([len(one.network.rounds) if one.network else 0 for one in model.stages], np.uint8)
    arrays["trust"] = np.array([stage.trust for stage in model.stages], np.float64)
    arrays["floors"] = np.array([stage.floor for stage in model.stages], np.float64)
    arrays["gates"] = np.array([stage.gate for stage in model.stages], np.float64)
    return Archive(KIND, VERSION, header, arrays)


def _network_arrays(network: Network, suffix: str, n_rows: int) -> dict[str, np.ndarray]:
    arrays = {
        f"inputs{suffix}": network.rows.astype(stored_row_type(n_rows)),
        f"centres{suffix}": network.centres,
        f"spreads{suffix}": network.spreads,
    }
    for number, layer in enumerate(network.layers()):
        arrays[f"layer{suffix}_{number}"] = layer.weights
        arrays[f"bias{suffix}_{number}"] = layer.bias
    return arrays


def _forest_arrays(forest: Forest, suffix: str, n_rows: int) -> dict[str, np.ndarray]:
    return {
        f"rows{suffix}": forest.rows.astype(stored_row_type(n_rows)),
        f"thresholds{suffix}": forest.thresholds,
        f"values{suffix}": forest.values,
    }
