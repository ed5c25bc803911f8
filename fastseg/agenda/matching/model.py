"""The fitted model: a small network gives the odds of each choice, and a chain weighs all the ways through."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fastseg.agenda.matching.evidence import Evidence
from fastseg.agenda.matching.vocabulary import Rarities
from fastseg.arrays import Floats
from fastseg.kernels.agenda_chain import Ways, chain_chances
from fastseg.storage.archive import Archive, load_archive

SHIPPED = Path(__file__).with_name("weights.npz")
_KIND = "fastseg-agenda"
_VERSION = 3
# The outputs are log-odds: of staying, for each topic's length and for the block, of opening, and of leaving.
N_OUTPUTS = 4
_STAYS_A_TOPIC, _STAYS = range(2)
# Log-odds are kept within this, so that no product of them overflows.
_MOST_LOG_ODDS = 30
_BLOCKS_AT_ONCE = 128


class Network(NamedTuple):
    """One hidden layer judges each entry at each block. The moves between entries are weighed without one."""

    pairs: Floats  # [unit, fact]
    blocks: Floats  # [unit, fact]
    entries: Floats  # [unit, fact]
    outputs: Floats  # [output, unit]
    moves: Floats  # [manner, fact]

    def hidden(self, evidence: Evidence) -> Floats:
        """The hidden layer, by entry, unit and block."""
        units = _products(self.pairs, evidence.pairs)
        units += _products(self.blocks, evidence.blocks)
        units += self.entries @ evidence.entries[:, :, None]
        return np.maximum(units, 0, out=units)

    def odds(self, evidence: Evidence, hidden: Floats) -> Ways:
        """The odds of each choice, against those of staying outside the agenda."""
        outputs = _products(self.outputs, hidden).transpose(1, 2, 0)
        outputs[_STAYS] += outputs[_STAYS_A_TOPIC] * evidence.lengths[:, None]
        stays, opens, leaves = _as_odds(outputs[_STAYS:])
        stays[:, 0] = 1
        return Ways(stays, opens, leaves, _as_odds((self.moves @ evidence.moves).swapaxes(0, 1)))


def _products(weights: Floats, facts: Floats) -> Floats:
    """`weights @ facts`, a few blocks at a time, since a large product would wake the threads of BLAS."""
    starts = range(0, facts.shape[-1], _BLOCKS_AT_ONCE)
    return np.concatenate([weights @ facts[..., start : start + _BLOCKS_AT_ONCE] for start in starts], axis=-1)


def _as_odds(log_odds: Floats) -> Floats:
    """The odds of the entries, after a column of zeros for no entry."""
    odds = np.zeros((*log_odds.shape[:-1], log_odds.shape[-1] + 1))
    odds[..., 1:] = np.exp(log_odds.clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS))
    return odds


def chances_of(odds: Ways) -> tuple[Ways, float]:
    """How likely each choice is, and the logarithm of the sum of all the ways' odds."""
    chances = Ways(*[np.zeros(table.shape) for table in odds])
    return chances, chain_chances(odds, chances)


class Model(NamedTuple):
    """`cut_model` is a digest of the cut model whose probabilities the network was fitted to."""

    network: Network
    rarities: Rarities
    cut_model: str

    def save(self, path: Path) -> None:
        arrays = self.network._asdict() | self.rarities._asdict()
        Archive(_KIND, _VERSION, {"cut_model": self.cut_model}, arrays).save(path)


@functools.cache
def shipped_model() -> Model:
    header, arrays = load_archive(SHIPPED, _KIND, _VERSION)
    rarities = Rarities(arrays.pop("keys"), arrays.pop("values"))
    return Model(Network(**arrays), rarities, header["cut_model"])
