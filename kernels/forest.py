"""The sum of complete decision trees, for many gaps at a time.

The nodes of a tree are numbered level by level from the root, 0. Node `i` leads to `2i + 1` where its row of the
evidence is at most its threshold, and otherwise to `2i + 2`. Nodes 0 to 14 are splits, and 15 to 30 are leaves.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from fastseg.kernels.decorator import kernel

DEPTH = 4
N_SPLITS = 2**DEPTH - 1
N_NODES = 2 * N_SPLITS + 1
# The evidence has a multiple of this many columns, so that vector instructions can take all of them.
LANES = 32

# All the trees go over this many columns before the next, which keeps those in the processor's cache.
_COLUMNS_A_TILE = 256

_Number = TypeVar("_Number", bound=np.number)


@kernel
def add_trees(
    evidence: np.ndarray, rows: np.ndarray, thresholds: np.ndarray, values: np.ndarray, total: np.ndarray
) -> None:
    """Add the leaf that each column reaches in each tree to that column's `total`.

    A walk down from the root would branch at each node. Instead every split is decided, from the leaves up, which
    the compiler can do for many columns in one instruction. `nodeN` is the leaf that a column would reach from node N.
    """
    for first in range(0, total.size, _COLUMNS_A_TILE):
        start = np.uint64(first)
        n_columns = np.uint64(min(_COLUMNS_A_TILE, total.size - first))
        for tree in range(rows.shape[0]):
            row = _splits_as_tuple(rows[tree])
            limit = _splits_as_tuple(thresholds[tree])
            leaf = _leaves_as_tuple(values[tree])
            for step in range(n_columns):
                column = start + step
                node7 = leaf[0] if evidence[row[7], column] <= limit[7] else leaf[1]
                node8 = leaf[2] if evidence[row[8], column] <= limit[8] else leaf[3]
                node9 = leaf[4] if evidence[row[9], column] <= limit[9] else leaf[5]
                node10 = leaf[6] if evidence[row[10], column] <= limit[10] else leaf[7]
                node11 = leaf[8] if evidence[row[11], column] <= limit[11] else leaf[9]
                node12 = leaf[10] if evidence[row[12], column] <= limit[12] else leaf[11]
                node13 = leaf[12] if evidence[row[13], column] <= limit[13] else leaf[13]
                node14 = leaf[14] if evidence[row[14], column] <= limit[14] else leaf[15]

                node3 = node7 if evidence[row[3], column] <= limit[3] else node8
                node4 = node9 if evidence[row[4], column] <= limit[4] else node10
                node5 = node11 if evidence[row[5], column] <= limit[5] else node12
                node6 = node13 if evidence[row[6], column] <= limit[6] else node14

                node1 = node3 if evidence[row[1], column] <= limit[1] else node4
                node2 = node5 if evidence[row[2], column] <= limit[2] else node6

                total[column] += node1 if evidence[row[0], column] <= limit[0] else node2


@kernel
def _splits_as_tuple(a: NDArray[_Number]) -> tuple[_Number, ...]:
    """The compiler keeps a tuple in registers, but would read an array again after each write to the total."""
    return a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14]


@kernel
def _leaves_as_tuple(values: np.ndarray) -> tuple[float, ...]:
    a = values[N_SPLITS:]
    return a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14], a[15]
