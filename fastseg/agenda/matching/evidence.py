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
_WEIGHT_OF_BOOKEND = 3  # Few lessons have such an item, so this fact needs a large scale to be learned.
_FARTHEST_BOOKEND = _WEIGHT_OF_BOOKEND * 0.25**0.5  # that fact, a quarter of the meeting away from the item's time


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
    # These are views, so they change with `measures`.
    own = measures[: n_entries * N_KINDS].reshape(n_entries, N_KINDS * N_MEASURES, -1)
    titles = own[:, :N_MEASURES]
    steering = measures[n_entries * N_KINDS :]
    heard = own[:, COUNT_INSIDE::N_MEASURES].sum(axis=1) + titles[:, JUST_BEFORE]
    measures[:, SHARE_INSIDE : COUNT_INSIDE + 1] /= lengths + _LEAST_LENGTH
    np.sqrt(measures, out=measures)

    parent_titles = np.zeros(titles.shape, np.float32)
    for lineage in entries.lineages:
        if len(lineage) > 1:
            parent_titles[lineage[-1]] = titles[lineage[-2]]
    starts = blocks.edges[:-1]
    end = blocks.edges[-1]
    progress = (starts + blocks.lengths / 2) / end
    untimely = _untimely(entries, clues, progress)
    pairs = np.concatenate([own, parent_titles, untimely], axis=1, dtype=np.float32)
    # "You're welcome" in the middle of a meeting does not speak for the item "Welcome".
    heard[untimely[:, -1] > _FARTHEST_BOOKEND] = 0

    cuts = [np.log10(blocks.cut_chances) + 1, blocks.cut_chances, blocks.is_cut]
    places = [blocks.starts == 0, np.sqrt(lengths), progress, np.exp(-starts / reach), np.exp((starts - end) / reach)]
    words = [steering[:, AT_START], steering[:, JUST_BEFORE], titles.max(axis=0)]
    of_blocks = np.concatenate([cuts + places, *words], dtype=np.float32)
    of_entries = _of_entries(entries, clues, blocks, usual=own @ (lengths / lengths.sum()), best=titles.max(axis=2))
    return Evidence(pairs, of_blocks, of_entries, _of_moves(entries), lengths, heard)


def _untimely(entries: Entries, clues: Clues, progress: Floats) -> Floats:
    """How far each block is from each entry's planned time. That counts again for "Welcome" first or "Wrap-up" last."""
    known = builtin_vocabulary()
    starts, stops = entries.planned_spans()
    distances = np.maximum(np.maximum(starts[:, None] - progress, progress - stops[:, None]), 0)
    facts = np.zeros((len(distances), 2, progress.size), np.float32)
    facts[:, 0] = distances
    for entry, words in (0, known.opening), (-1, known.closing):
        if not words.isdisjoint(clues.titles[entry]):
            facts[entry, 1] = np.sqrt(distances[entry]) * _WEIGHT_OF_BOOKEND
    return facts


def _of_entries(entries: Entries, clues: Clues, blocks: Blocks, usual: Floats, best: Floats) -> Floats:
    """`usual` has the mean of each measure over the meeting, and `best` has the highest of each of the title's."""
    known = builtin_vocabulary()
    n_entries = len(entries.items)
    kinds = [
        (1, not item.children, len(path) > 1, not known.opening.isdisjoint(title), not known.closing.isdisjoint(title))
        for item, path, title in zip(entries.items, entries.paths, clues.titles, strict=True)
    ]
    sizes = clues.sizes[: n_entries * N_KINDS].reshape(n_entries, N_KINDS)
    # This is near 1 only where a whole title is read out, as in a council.
    read_out = np.minimum(best[:, AT_START] ** 4 / sizes[:, TITLE], 1)
    best = np.concatenate([best, read_out[:, None]], axis=1)
    # How well the titles are heard in all tells whether this is the meeting's agenda, and how formal its chair is.
    mean_best = entries.is_leaf @ best / np.count_nonzero(entries.is_leaf)
    n_topics = blocks.edges[-1] / blocks.topic_length
    scales = np.log([blocks.topic_length / _USUAL_TOPIC, n_topics / _USUAL_COUNT, n_entries / _USUAL_COUNT])
    of_meeting = np.concatenate([scales, mean_best])[None].repeat(n_entries, axis=0)
    return np.concatenate([kinds, np.log1p(sizes), usual, best, of_meeting], axis=1, dtype=np.float32)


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
