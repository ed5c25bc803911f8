"""From the chance that each block is on each entry, to pieces of talk that each have one item or none."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from fastseg.agenda.matching.blocks import Blocks
from fastseg.agenda.matching.entries import Entries
from fastseg.arrays import Flags, Floats, Integers

# These bars were chosen on the dev splits.
_LEAST_CHANCE_TO_OPEN = 0.45
_LEAST_CHANCE_TO_CARRY_ON = 0.5  # past one of the method's own cuts
# An item with sub-items is often a mere group, such as "Updates". That tells a reader less, so it is worth less risk.
_LEAST_CHANCE_OF_GROUP = 0.7
# Where hardly a word of an item is heard, only its turn speaks for it, so it needs more.
_LEAST_CHANCE_UNHEARD = 0.7
_LEAST_WEIGHT_HEARD = 0.3
_LEAST_JUMP = 0.2  # the share of the chance that moves to other entries from one block to the next
# One of the method's cuts gives way to an item's start that is nearer than this share of a mean topic.
_NEAR = 0.25
_SLIVER = 0.1  # Talk on no item that is shorter than this share of a topic stays with the piece before it.


class Piece(NamedTuple):
    """`lineage` leads down to the entry that the piece is on, if any, and `chances` has one for each of its steps."""

    start: int
    length: int
    lineage: list[int]
    chances: list[float]
    heard: float


def is_heard(run: list[Piece]) -> bool:
    return sum(piece.heard for piece in run) >= _LEAST_WEIGHT_HEARD


def mean_chance(run: list[Piece], depth: int) -> float:
    """The share of the pieces' talk that is expected to be on their entry of that depth."""
    return sum(piece.length * piece.chances[depth] for piece in run) / sum(piece.length for piece in run)


def make_pieces(entries: Entries, blocks: Blocks, chances: Floats, heard: Floats) -> Iterator[Piece]:
    """`chances` is by block and entry, after a column for no entry. `heard` is that of the `Evidence`."""
    for lineage, group in groupby(_likeliest(entries, blocks, chances, heard), lambda piece: piece.lineage):
        run = list(group)
        if lineage and not is_heard(run) and mean_chance(run, -1) < _LEAST_CHANCE_UNHEARD:
            run = [_raised(piece, entries, np.inf) for piece in run]
        is_sliver = sum(piece.length for piece in run) < _SLIVER * blocks.topic_length
        if run[0].lineage or run[0].start == 0 or not is_sliver:
            yield from run


def _likeliest(entries: Entries, blocks: Blocks, chances: Floats, heard: Floats) -> Iterator[Piece]:
    is_change = _changes(blocks, chances)
    firsts = _piece_starts(blocks, is_change)
    # One token is added to each block, since it may have none.
    lengths = np.add.reduceat(blocks.lengths + 1, firsts)
    within = np.add.reduceat(chances[:, 1:].T * (blocks.lengths + 1), firsts, axis=1) / lengths
    heard = np.add.reduceat(heard, firsts, axis=1)
    likeliest = within.argmax(axis=0).tolist()
    # Talk on a sub-item is also on each item above it.
    for lineage in reversed(entries.lineages):
        if len(lineage) > 1:
            within[lineage[-2]] += within[lineage[-1]]
    for index, (block, length) in enumerate(zip(firsts.tolist(), lengths.tolist(), strict=True)):
        lineage = entries.lineages[likeliest[index]]
        own_chances = [within.item(entry, index) for entry in lineage]
        piece = Piece(blocks.starts.item(block), length, lineage, own_chances, heard.item(lineage[-1], index))
        yield _raised(piece, entries, _LEAST_CHANCE_TO_OPEN if is_change[block] else _LEAST_CHANCE_TO_CARRY_ON)


def _raised(piece: Piece, entries: Entries, least_chance: float) -> Piece:
    """The piece, moved up its lineage until its entry is likely enough. An entry with sub-items has its own bar."""
    while piece.lineage:
        if piece.chances[-1] >= (least_chance if entries.is_leaf[piece.lineage[-1]] else _LEAST_CHANCE_OF_GROUP):
            break
        piece = piece._replace(lineage=piece.lineage[:-1], chances=piece.chances[:-1])
    return piece


def _changes(blocks: Blocks, chances: Floats) -> Flags:
    """Whether the likeliest entry changes at each block. It may do so only at a cut, or where the chances jump."""
    jumps = np.abs(chances[1:] - chances[:-1]).sum(axis=1) / 2
    firsts = np.append(0, ((jumps > _LEAST_JUMP) | blocks.is_cut[1:]).nonzero()[0] + 1)
    likeliest = np.add.reduceat(chances * (blocks.lengths[:, None] + 1), firsts).argmax(axis=1)
    is_change = np.zeros(blocks.starts.size, np.bool_)
    is_change[firsts] = np.append(True, likeliest[1:] != likeliest[:-1])
    return is_change


def _piece_starts(blocks: Blocks, is_change: Flags) -> Integers:
    """The blocks at which the entry changes, and those of the method's own cuts that are not close to a change."""
    places = blocks.edges[:-1]
    changes = np.concatenate([[-np.inf], places[is_change][1:], [np.inf]])
    following = changes.searchsorted(places)
    distances = np.minimum(changes[following] - places, places - changes[following - 1])
    return (is_change | (blocks.is_cut & (distances > _NEAR * blocks.topic_length))).nonzero()[0]
