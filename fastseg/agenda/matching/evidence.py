"""The facts about a meeting and its agenda that the network weighs. Each is scaled to lie within a few units of 0."""

from typing import NamedTuple

import numpy as np

from fastseg.agenda.matching.blocks import Blocks
from fastseg.agenda.matching.clues import N_KINDS, TITLE, Clues
from fastseg.agenda.matching.entries import Entries
from fastseg.agenda.matching.vocabulary import builtin_vocabulary
from fastseg.arrays import Floats
from fastseg.kernels.agenda_clues import AT_START, COUNT_INSIDE, JUST_BEFORE, N_MEASURES, SHARE_INSIDE, measure_clues

_USUAL_TOPIC = 500  # tokens
_USUAL_COUNT = 8  # of topics, and of entries
# A clue counts as near a block's start within this share of a topic, held between these numbers of tokens.
_REACH_SHARE = 0.2
_LEAST_REACH = 30.0
_MOST_REACH = 100.0
_LEAST_LENGTH = 0.2  # In topics. It is added to a block's, so that one mention does not fill a tiny block.


class Evidence(NamedTuple):
    """The facts, and two things that are used as they are. A block's length is counted in topics."""

    pairs: Floats  # [entry, fact, block]
    blocks: Floats  # [fact, block]
    entries: Floats  # [entry, fact]
    moves: Floats  # [last entry + 1, fact, entry], where row 0 is for the meeting's first item
    lengths: Floats  # [block]
    heard: Floats  # [entry, block]: the weight of the clues that are heard in the block or just before it


def gather(entries: Entries, clues: Clues, blocks: Blocks) -> Evidence:
    n_entries = len(entries.items)
    reach = min(max(_REACH_SHARE * blocks.topic_length, _LEAST_REACH), _MOST_REACH)
    lengths = (blocks.lengths / blocks.topic_length).astype(np.float32)
    measures = np.zeros((clues.sizes.size, N_MEASURES, lengths.size), np.float32)
    measure_clues(clues.mentions, clues.rows, clues.weights, blocks.edges, reach, measures)
    own = measures[: n_entries * N_KINDS].reshape(n_entries, N_KINDS, N_MEASURES, -1)
    steering = measures[n_entries * N_KINDS :]
    heard = own[:, :, COUNT_INSIDE].sum(axis=1) + own[:, TITLE, JUST_BEFORE]
    measures[:, SHARE_INSIDE] /= lengths + _LEAST_LENGTH
    measures[:, COUNT_INSIDE] /= lengths + _LEAST_LENGTH
    np.sqrt(measures, out=measures)

    titles = own[:, TITLE]
    parent_titles = np.zeros_like(titles)
    children = [lineage[-1] for lineage in entries.lineages if len(lineage) > 1]
    parent_titles[children] = titles[[entries.lineages[child][-2] for child in children]]
    progress = (blocks.edges[:-1] + blocks.lengths / 2) / blocks.edges[-1]
    planned_starts, planned_stops = entries.planned_spans()
    off_plan = np.maximum(planned_starts[:, None] - progress, progress - planned_stops[:, None]).clip(min=0)
    of_all_kinds = own.reshape(n_entries, -1, lengths.size)
    pairs = np.concatenate([of_all_kinds, parent_titles, off_plan[:, None]], axis=1, dtype=np.float32)

    of_blocks = [
        np.log10(blocks.cut_chances) + 1,
        blocks.cut_chances,
        blocks.is_cut,
        blocks.starts == 0,
        np.sqrt(lengths),
        progress,
        np.exp(-blocks.edges[:-1] / reach),
        np.exp((blocks.edges[:-1] - blocks.edges[-1]) / reach),
        *steering[:, AT_START],
        *steering[:, JUST_BEFORE],
        *titles.max(axis=0),
    ]
    usual = of_all_kinds @ (lengths / lengths.sum())
    of_entries = _of_entries(entries, clues, blocks, usual, best=titles.max(axis=2))
    return Evidence(pairs, np.array(of_blocks, np.float32), of_entries, _of_moves(entries), lengths, heard)


def _of_entries(entries: Entries, clues: Clues, blocks: Blocks, usual: Floats, best: Floats) -> Floats:
    """`usual` has the mean of each measure over the meeting, and `best` has the highest of each of the title's."""
    known = builtin_vocabulary()
    n_entries = len(entries.items)
    kinds = [
        (1, not item.children, len(path) > 1, not known.opening.isdisjoint(title), not known.closing.isdisjoint(title))
        for item, path, title in zip(entries.items, entries.paths, clues.titles, strict=True)
    ]
    sizes = np.log1p(clues.sizes[: n_entries * N_KINDS]).reshape(n_entries, N_KINDS)
    n_topics = blocks.edges[-1] / blocks.topic_length
    scales = np.log([blocks.topic_length / _USUAL_TOPIC, n_topics / _USUAL_COUNT, n_entries / _USUAL_COUNT])
    # How well the titles are heard in all tells whether this is the meeting's agenda, and how formal its chair is.
    read_out = (best[:, AT_START] ** 4 / clues.sizes[: n_entries * N_KINDS : N_KINDS]).clip(max=1)
    best = np.column_stack([best, read_out])
    of_meeting = np.append(scales, best[entries.is_leaf].mean(axis=0))
    return np.concatenate([kinds, sizes, usual, best, of_meeting[None].repeat(n_entries, 0)], axis=1, dtype=np.float32)


def _of_moves(entries: Entries) -> Floats:
    n_entries = len(entries.items)
    last = np.arange(-1, n_entries)[:, None]
    entry = np.arange(n_entries)
    # To go straight to a sub-item skips nothing, so only the entries without sub-items are counted.
    leaves_before = np.append(0, entries.is_leaf.cumsum())
    n_skipped = leaves_before[:-1] - leaves_before[:, None]
    log_skipped = np.log1p(np.maximum(n_skipped, 0))
    facts = {
        "always": 1,
        "log number of entries": np.log(n_entries),
        "next in turn": (entry > last) & (n_skipped == 0),
        "log number skipped": log_skipped * (last >= 0),
        "log number skipped at first": log_skipped * (last < 0),
        "back": entry < last,
        "log distance back": np.log(np.maximum(last - entry, 1)),
        "the same again": entry == last,
        "the first": last < 0,
    }
    table = np.empty((n_entries + 1, len(facts), n_entries), np.float32)
    for row, values in enumerate(facts.values()):
        table[:, row] = values
    return table
