"""Turns titled transcripts into examples: the phrases of each segment, and how good a title each would be."""

import functools
import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.phrase_features import Measure
from fastseg.kernels.phrases import FIRST, LAST
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from fastseg.titles.candidates import Candidates
from fastseg.titles.model import TitleModel
from fastseg.transcript import Transcript
from training.titles_corpora import Source, Utterance
from training.titles_overlap import HIT_OVERLAP, overlap, parts_of

# A method's boundaries are often a few utterances from people's, so each transcript is also used with moved ones.
_MAX_SHIFT = 4
_SHIFTED_WEIGHT = 0.5
# Languages without a lexicon have only tags for cues, so this share of the moved copies has only tags too.
_SHARE_WITHOUT_WORDS = 0.25
_SUBTOPIC_WEIGHT = 0.5

_remembered_parts = functools.lru_cache(1 << 16)(parts_of)


class Division(NamedTuple):
    """One way to cut a transcript into segments."""

    edges: list[int]
    titles: list[list[str]]  # each segment's title, if it has one, and then the phrases that would also do
    weight: float = 1.0
    has_words: bool = True  # if not, the ranker is shown only tags


class Example(NamedTuple):
    """One titled segment, with a row for each of its phrases."""

    inputs: Floats  # from the measures
    cues: Integers
    phrases: list[set[str]]  # their parts, as `parts_of` gives them
    titles: list[set[str]]  # the parts of its title, and of each phrase that would also do
    weight: float

    def merits(self) -> Floats:
        """How good a title each phrase is, from 0 to 1.

        It is the mean of its overlap with the title, its best with any of the `titles`, and whether that is a hit.
        """
        table = np.array([[overlap(title, phrase) for phrase in self.phrases] for title in self.titles], np.float32)
        best = table.max(axis=0)
        return (table[0] + best + (best >= HIT_OVERLAP)) / 3


def labelled_examples(model: TitleModel, source: Source) -> Iterator[Example]:
    """The topics and sub-topics, as they were labelled."""
    for utterances in source.transcripts():
        yield from _examples_of(model, utterances, _topics(utterances))
        if any(utterance.subtitle for utterance in utterances):
            yield from _examples_of(model, utterances, _subtopics(utterances))


def varied_examples(model: TitleModel, source: Source, shuffler: random.Random) -> Iterator[Example]:
    """The topics with their boundaries moved, and some of them with only tags for cues."""
    for utterances in source.transcripts():
        topics = _topics(utterances)
        has_words = shuffler.random() >= _SHARE_WITHOUT_WORDS
        moved = Division(_shifted(topics.edges, shuffler), topics.titles, _SHIFTED_WEIGHT, has_words)
        yield from _examples_of(model, utterances, moved)


def _topics(utterances: list[Utterance]) -> Division:
    starts = [at for at, utterance in enumerate(utterances) if at == 0 or utterance.topic != utterances[at - 1].topic]
    openers = [utterances[at] for at in starts]
    titles = [[opener.title, *opener.phrases] if opener.title else [] for opener in openers]
    return Division([*starts, len(utterances)], titles)


def _subtopics(utterances: list[Utterance]) -> Division:
    subtitles = {at: [utterance.subtitle] for at, utterance in enumerate(utterances) if utterance.subtitle}
    edges = sorted({*_topics(utterances).edges, *subtitles})
    return Division(edges, [subtitles.get(start, []) for start in edges[:-1]], _SUBTOPIC_WEIGHT)


def _shifted(edges: list[int], shuffler: random.Random) -> list[int]:
    """The edges, with each inner one moved a little, and back twice as far as forward."""
    edges = edges.copy()
    for at in range(1, len(edges) - 1):
        quarter_before = (edges[at] - edges[at - 1]) // 4
        quarter_after = (edges[at + 1] - edges[at]) // 4
        most_back = min(_MAX_SHIFT, quarter_before)
        most_forward = min(_MAX_SHIFT, quarter_after) // 2
        edges[at] += shuffler.randint(-most_back, most_forward)
    return edges


def _examples_of(model: TitleModel, utterances: list[Utterance], division: Division) -> Iterator[Example]:
    """One example for each segment that has a title and a phrase."""
    transcript = Transcript([each.text for each in utterances], [each.speaker for each in utterances])
    language, tokens = model.read(Document(transcript, TermRecipe()), division.edges)
    if not division.has_words:
        tokens = tokens._replace(cues=np.zeros_like(tokens.cues), appeal=np.ones_like(tokens.appeal))
    candidates = Candidates.of(tokens)
    inputs = candidates.ranker_inputs()[: len(Measure)].T.copy()
    cues = candidates.cues.T.copy()

    is_japanese = language == "ja"
    texts = map(tokens.spell, candidates.phrases[:, FIRST].tolist(), candidates.phrases[:, LAST].tolist())
    phrases = [_remembered_parts(text, is_japanese) for text in texts]

    for segment, titles in enumerate(division.titles):
        rows = slice(candidates.edges[segment], candidates.edges[segment + 1])
        if titles and phrases[rows]:
            title_parts = [parts_of(title, is_japanese) for title in titles]
            yield Example(inputs[rows], cues[rows], phrases[rows], title_parts, division.weight)
