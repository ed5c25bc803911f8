"""Reading the parts of a stored model, each checked so that no kernel can be led out of bounds.

The header names the model's rows of evidence and its classes of cue. The arrays refer to those by their places in the
header, so fastseg can gain more of each and still read the file.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.forest import N_NODES, N_SPLITS
from fastseg.kernels.network import N_MESSAGE_ROWS
from fastseg.kernels.speech import CLASS_MASK
from fastseg.methods.learned.evidence import PhraseWeights
from fastseg.methods.learned.network import Layer, Network, Round
from fastseg.methods.learned.rows import RowTable
from fastseg.methods.learned.stages import LEAST_TRUST, MOST_TRUST, Stage
from fastseg.methods.learned.trees import ROW_NUMBER, Forest
from fastseg.terms.lexicon import CUE_CLASSES, CueLexicon

# No training reaches these limits. They keep a damaged file from taking long or overflowing.
_MOST_FORESTS = 8
_MOST_TREES = 10_000
_MOST_PHRASES = 1 << 16
_MOST_ROUNDS = 3
_MOST_STATES = 128
_LARGEST_NETWORK_WEIGHT = 30
_LEAST_SPREAD = 1e-9
_LARGEST_NUMBER = 1e12
_LEAST_CALIBRATION_STEP = 1e-15
_TOPIC_SETTINGS = {"topic_factor": (1e-6, 1e9), "topic_power": (0.0, 2.0)}

_LONGEST_QUOTED_NAME = 80


class UnknownNameError(Exception):
    """The file has a name that this fastseg does not know, and that a later one may have given."""


class StoredModel(NamedTuple):
    """The contents of a model's file. A missing part raises KeyError, and an impossible one ValueError."""

    # Whatever JSON the file holds.
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def model_name(self, known: Sequence[str]) -> str:
        """Which of the known kinds of model this is."""
        (place,) = _places([self.header["model"]], "model", known)
        return known[place]

    def settings(self, limits: Mapping[str, tuple[float, float]]) -> dict[str, float]:
        """The numbers of these names in the header, each between its least and its most."""
        for name, (least, most) in limits.items():
            value = self.header[name]
            _require(type(value) in (int, float) and least <= value <= most, name)
        return {name: float(self.header[name]) for name in limits}

    def topic_length(self) -> tuple[float, float]:
        """The factor and the power by which the model adapts the usual length of a topic."""
        settings = self.settings(_TOPIC_SETTINGS)
        return settings["topic_factor"], settings["topic_power"]

    def calibration(self) -> Floats:
        calibration = self._array("calibration", np.float64, 2, None)
        merits, confidences = calibration
        # Between merits that almost coincide, the slope would overflow.
        _require(merits.size > 0 and (np.diff(merits) > _LEAST_CALIBRATION_STEP).all(), "calibration")
        _require(confidences.min() >= 0 and confidences.max() <= 1, "calibration")
        return calibration

    def lexicon(self) -> CueLexicon:
        """The lexicon, with its classes of cue numbered as this fastseg numbers them."""
        classes = _places(self.header["cue_classes"], "cue_classes", CUE_CLASSES)
        phrases = self._array("phrases", np.uint64, None)
        entries = self._array("entries", np.uint16, phrases.size)
        _require(_is_power_of_two(phrases.size) and phrases.size <= _MOST_PHRASES, "phrases")
        # A search of the lexicon ends only at an empty place, so there must be plenty of those.
        _require(2 * np.count_nonzero(entries) < phrases.size, "phrases")
        stored_classes = entries & CLASS_MASK
        _require(stored_classes.max() <= classes.size, "entries")
        # An entry counts its class from 1, since 0 means that the phrase is no cue.
        current_class = np.array([0, *(classes + 1)], np.uint16)
        flags = entries - stored_classes
        return CueLexicon.of(phrases, flags + current_class[stored_classes])

    def stages(self, table: RowTable, weights_a_phrase: int) -> tuple[Stage, ...]:
        n_forests = self._array("n_forests", np.uint8, None).tolist()
        _require(all(n_forests) and 0 < sum(n_forests) <= _MOST_FORESTS, "n_forests")
        n_stages = len(n_forests)
        trusts = self._array("trust", np.float64, n_stages).tolist()
        _require(all(LEAST_TRUST <= trust <= MOST_TRUST for trust in trusts), "trust")
        floors = self._array("floors", np.float64, n_stages).tolist()
        gates = self._array("gates", np.float64, n_stages).tolist()
        # A stage without a network has no rounds.
        n_rounds = self._array("n_rounds", np.uint8, n_stages).tolist()
        _require(max(n_rounds) <= _MOST_ROUNDS, "n_rounds")
        stages = []
        for stage in range(n_stages):
            phrase_weights = self._phrase_weights(f"_{stage}", weights_a_phrase)
            forests = tuple(self.forest(f"_{stage}_{number}", table) for number in range(n_forests[stage]))
            network = self._network(f"_{stage}", n_rounds[stage], table) if n_rounds[stage] else None
            stages.append(Stage(phrase_weights, forests, trusts[stage], floors[stage], gates[stage], network))
        return tuple(stages)

    def forest(self, suffix: str, table: RowTable) -> Forest:
        """The forest whose arrays' names end so, with its rows numbered as in the table."""
        rows = self._rows(f"rows{suffix}", table, None, N_SPLITS)
        n_trees = len(rows)
        _require(n_trees <= _MOST_TREES, f"rows{suffix}")
        thresholds = self._array(f"thresholds{suffix}", np.float32, n_trees, N_SPLITS)
        values = self._array(f"values{suffix}", np.float32, n_trees, N_NODES)
        return Forest(rows, thresholds, values)

    def _network(self, suffix: str, n_rounds: int, table: RowTable) -> Network:
        rows = self._rows(f"inputs{suffix}", table, None)
        _require(rows.size <= len(table.names), f"inputs{suffix}")
        centres = self._array(f"centres{suffix}", np.float32, rows.size)
        spreads = self._array(f"spreads{suffix}", np.float32, rows.size)
        _require((spreads > _LEAST_SPREAD).all(), f"spreads{suffix}")
        n_states = self._array(f"bias{suffix}_0", np.float32, None).size
        _require(n_states <= _MOST_STATES, f"bias{suffix}_0")

        # Each layer's shape is its number of outputs and of inputs.
        shapes_of_a_round = [(N_MESSAGE_ROWS, n_states), (n_states, n_states + 2 * N_MESSAGE_ROWS)]
        shapes = [(n_states, rows.size), *shapes_of_a_round * n_rounds, (1, n_states)]
        first, *middle, last = (self._layer(f"{suffix}_{number}", *shape) for number, shape in enumerate(shapes))
        rounds = tuple(map(Round, middle[::2], middle[1::2]))
        return Network(rows, centres, spreads, first, rounds, last)

    def _layer(self, suffix: str, n_outputs: int, n_inputs: int) -> Layer:
        weights = self._array(f"layer{suffix}", np.float32, n_outputs, n_inputs)
        _require((abs(weights) <= _LARGEST_NETWORK_WEIGHT).all(), f"layer{suffix}")
        bias = self._array(f"bias{suffix}", np.float32, n_outputs)
        _require((abs(bias) <= _LARGEST_NETWORK_WEIGHT).all(), f"bias{suffix}")
        return Layer(weights, bias)

    def _rows(self, name: str, table: RowTable, *shape: int | None) -> Integers:
        """An array of rows of the evidence, numbered as in the table."""
        current_number = _places(self.header["rows"], "rows", table.names)
        rows = self._array(name, stored_row_type(current_number.size), *shape)
        _require(rows.max(initial=0) < current_number.size, name)
        return current_number[rows]

    def _phrase_weights(self, suffix: str, weights_a_phrase: int) -> PhraseWeights:
        known = self._array(f"known{suffix}", np.uint32, None)
        _require(_is_power_of_two(known.size), f"known{suffix}")
        return PhraseWeights(known, self._array(f"weights{suffix}", np.int8, known.size, weights_a_phrase))

    def _array(self, name: str, dtype: type, *shape: int | None) -> np.ndarray:
        """The array of that name, type and shape, where None allows any length."""
        array = self.arrays[name]
        _require(array.dtype == dtype and array.ndim == len(shape), name)
        _require(all(wanted in (None, found) for wanted, found in zip(shape, array.shape, strict=True)), name)
        if array.dtype.kind == "f":
            _require((abs(array) < _LARGEST_NUMBER).all(), name)
        # Any other kind of array would have the kernels compiled again.
        return np.require(array, requirements=("C_CONTIGUOUS", "ALIGNED", "WRITEABLE"))


def stored_row_type(n_rows: int) -> type:
    """The type of the row numbers in a file that names so many rows: one byte for as long as that is enough."""
    return np.uint8 if n_rows - 1 <= np.iinfo(np.uint8).max else ROW_NUMBER


def _places(names: Any, field: str, known: Sequence[str]) -> Integers:
    """The places among the known names of those that a field of the header lists."""
    _require(isinstance(names, list) and all(isinstance(name, str) for name in names), field)
    place_of = {name: place for place, name in enumerate(known)}
    for name in names:
        if name not in place_of:
            raise UnknownNameError(f"{name[:_LONGEST_QUOTED_NAME]!r} (under {field!r})")
    return np.array([place_of[name] for name in names], ROW_NUMBER)


def _is_power_of_two(number: int) -> bool:
    return number.bit_count() == 1


def _require(holds: bool | np.bool_, name: str) -> None:
    if not holds:
        raise ValueError(f"{name!r} has the wrong type, shape or values")
