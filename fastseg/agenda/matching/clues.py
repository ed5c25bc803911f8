"""The clues to each agenda item: the words of its title, those of its notes, and who presents it."""

from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from fastseg.agenda.matching.entries import Entries
from fastseg.agenda.matching.vocabulary import NO_STEM, Rarities, builtin_vocabulary
from fastseg.agenda.matching.words import Words
from fastseg.arrays import Floats, Integers
from fastseg.kernels.agenda_clues import ALONE, Mentions, find_mentions
from fastseg.terms.document import Document
from fastseg.terms.scanner import scan_texts

N_KINDS = 3
TITLE, NOTES, PRESENTER = range(N_KINDS)

# A word weighs as much as it is rare, from 0 to 1. These factors lower that.
_ROUTINE_FACTOR = 0.3  # "Update" says little about a subject.
_PAIR_FACTOR = 0.3  # of the two words' weights together
# Added to the weight of all of an item's words, so that one common word is never the whole of an item.
_UNKNOWN_WEIGHT = 0.2
# A word that this meeting says more often than usual weighs less too. The added count softens that for the first few.
_USUAL_COUNT = 4
_ADDED_COUNT = 6
_LEAST_RARITY_OF_NAME = 0.5  # In a title, a commoner word such as "mark" is taken for a word.
_MOST_NAMESAKES = 2  # A word in the names of more speakers, as "Speaker" is, names nobody.

# The weight of each clue. A clue is two terms, or a term and ALONE. A term is a stem or a speaker.
_Row = dict[tuple[int, int], float]


class Clues(NamedTuple):
    """Clue `c` belongs to row `rows[c]`. Its weight is divided by the root of its row's whole weight, in `sizes`.

    Row `entry * N_KINDS + kind` has one kind of clue to one entry. After those come the rows of steering words.
    `titles` has the stems of each entry's title.
    """

    mentions: Mentions
    rows: Integers
    weights: Floats
    sizes: Floats
    titles: list[list[int]]


def find_clues(entries: Entries, document: Document, rarities: Rarities) -> Clues:
    known = builtin_vocabulary()
    _, names = document.speakers()
    n_entries = len(entries.items)
    words = Words(scan_texts([*entries.titles(), *entries.notes(), *names]), document.tokens(), rarities)
    titles = words.lines[:n_entries]
    notes = words.lines[n_entries : 2 * n_entries]
    name_lines = words.lines[2 * n_entries :]

    wording = _wording(titles + notes, words)
    by_entry = zip(wording[:n_entries], wording[n_entries:], _presenters(titles, notes, name_lines, words), strict=True)
    rows = list(chain.from_iterable(by_entry))
    sizes = np.array([sum(row.values()) for row in rows] + [1] * len(known.steering)) + _UNKNOWN_WEIGHT
    rows += [{(stem, ALONE): 1.0 for stem in line} for line in known.steering]
    # A call such as "item two", "second topic" or 議題2 may add to a title, but is not missed where it is never said.
    top_level = [row for row, path in zip(wording, entries.paths, strict=False) if len(path) == 1]
    for row, number in zip(top_level, known.numbers[1:], strict=False):
        row[known.item_word, number] = row[number, known.item_word] = 1.0

    owners = np.arange(len(rows)).repeat([len(row) for row in rows])
    weights = np.array([weight for row in rows for weight in row.values()]) / np.sqrt(sizes[owners])
    terms = np.fromiter(chain.from_iterable(chain.from_iterable(rows)), np.int64).reshape(-1, 2)
    mentions = _mentions(terms, words, document)
    counts = mentions.offsets[1:] - mentions.offsets[:-1]
    is_wording = (owners % N_KINDS != PRESENTER) & (owners < n_entries * N_KINDS)
    weights[is_wording] *= np.sqrt((_USUAL_COUNT + _ADDED_COUNT) / (counts[is_wording] + _ADDED_COUNT))
    return Clues(mentions, owners, weights, sizes, titles)


def _wording(lines: list[list[int]], words: Words) -> list[_Row]:
    """For each line, its words and its pairs of neighbours. A word that several lines have tells less about each."""
    routine = builtin_vocabulary().routine
    n_lines_with = Counter(chain.from_iterable(map(set, lines)))
    weights = {
        stem: words.rarity[stem] * (_ROUTINE_FACTOR if stem in routine else 1) / n_lines**0.5
        for stem, n_lines in n_lines_with.items()
    }
    rows = [{(stem, ALONE): weights[stem] for stem in line} for line in lines]
    for row, line in zip(rows, lines, strict=True):
        for first, second in pairwise(line):
            row[first, second] = _PAIR_FACTOR * (weights[first] + weights[second])
    return rows


def _presenters(titles: list[list[int]], notes: list[list[int]], names: list[list[int]], words: Words) -> list[_Row]:
    """For each entry, the speakers whom its title or its notes name. Their terms come after all the stems."""
    speakers_called: dict[int, list[int]] = {}
    for speaker, name in enumerate(names, words.n_stems):
        for stem in set(name).difference(builtin_vocabulary().numbers):
            speakers_called.setdefault(stem, []).append(speaker)
    rows = []
    for title, note in zip(titles, notes, strict=True):
        maybe_names = [stem for stem in title if words.rarity[stem] >= _LEAST_RARITY_OF_NAME] + note
        named = [speakers_called[stem] for stem in maybe_names if stem in speakers_called]
        rows.append({(one, ALONE): 1.0 for group in named if len(group) <= _MOST_NAMESAKES for one in group})
    return rows


def _mentions(clues: Integers, words: Words, document: Document) -> Mentions:
    """Where each clue is heard. Stop words are passed over, and a speaker is heard at the start of each utterance."""
    tokens = document.tokens()
    speakers, names = document.speakers()
    stems = words.spoken_stems.take(tokens.ids)
    has_stem = (stems != NO_STEM).nonzero()[0]
    has_speaker = (speakers >= 0).nonzero()[0]
    said = np.concatenate([stems[has_stem], speakers[has_speaker] + words.n_stems])
    places = np.concatenate([has_stem, tokens.offsets[has_speaker]])
    offsets, found = find_mentions(said, words.n_stems + len(names), clues)
    return Mentions(offsets, places[found])
