"""The phrases that could be titles or keywords, with their features."""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats, Integers
from fastseg.kernels.phrase_features import Cue, Measure, describe_phrases
from fastseg.kernels.phrase_ranker import Ranker, score_phrases
from fastseg.kernels.phrases import N_PHRASE_COLUMNS, SEGMENT, Variety, find_phrases, pick_phrases
from fastseg.titles.grammar import TRAITS
from fastseg.titles.tokens import Tokens

# A Japanese word of one character, or in hiragana, has no pair of characters to give it keyness. It gets this much.
_MIN_KEYNESS_PER_MENTION = 0.1
_NO_WORD_SHARED = Variety(most_likeness=0.0, penalty=0.0)


class Candidates(NamedTuple):
    """The phrases are numbered by their rows. Those of segment `s` are `[edges[s], edges[s + 1])`."""

    phrases: Integers  # with the columns that `kernels/phrases.py` names
    edges: Integers
    measures: Floats  # [measure, phrase]
    cues: Integers  # [cue, phrase]

    @classmethod
    def of(cls, tokens: Tokens) -> "Candidates":
        phrases = _find_all(tokens)
        measures = np.empty((len(Measure), len(phrases)), np.float32)
        cues = np.empty((len(Cue), len(phrases)), np.int64)
        describe_phrases(phrases, tokens.arrays(), TRAITS, measures, cues)
        edges = phrases[:, SEGMENT].searchsorted(np.arange(tokens.edges.size))
        return cls(phrases, edges, measures, cues)

    def measure(self, measure: Measure) -> Floats:
        # NumPy takes a plain int several times as quickly as a member of an enum.
        return self.measures[int(measure)]

    def cue(self, cue: Cue) -> Integers:
        return self.cues[int(cue)]

    def ranker_inputs(self) -> Floats:
        """The measures' logarithms, with which the ranker's sums stand for ratios, and spare rows for the cues."""
        inputs = np.empty((len(Measure) + len(Cue), len(self.phrases)), np.float32)
        logarithms = np.add(self.measures, 1, out=inputs[: len(Measure)])
        np.log(logarithms, out=logarithms)
        return inputs

    def title_scores(self, ranker: Ranker) -> Floats:
        """The log-odds of each phrase's merit, which is how near it is to the title that a person would give."""
        scores = np.zeros(len(self.phrases), np.float32)
        score_phrases(ranker, self.cues, self.ranker_inputs(), scores)
        return scores

    def keyword_scores(self) -> Floats:
        """How good a keyword each phrase is. A phrase with a linking word, such as "of", scores 0.

        The score is its keyness, which is lowered for a phrase of several words, and more if they are often said apart.
        """
        said = self.measure(Measure.SAID)
        share_said_whole = said / self.measure(Measure.MOST_MENTIONS_HERE)
        share_per_word = share_said_whole / self.measure(Measure.CONTENT_WORDS)
        keyness = np.maximum(self.measure(Measure.TOTAL_KEYNESS), _MIN_KEYNESS_PER_MENTION * said)
        has_no_link = self.measure(Measure.LINKS) == 0
        return keyness * np.sqrt(share_per_word) * has_no_link

    def best(self, tokens: Tokens, scores: Floats, count: int, variety: Variety = _NO_WORD_SHARED) -> Integers:
        """Each segment's `count` best rows, filled up with -1. A score of minus infinity is never picked."""
        picks = np.full((self.edges.size - 1, count), -1)
        pick_phrases(self.phrases, self.edges, scores.astype(np.float32), tokens.terms, variety, picks)
        return picks


def _find_all(tokens: Tokens) -> Integers:
    """The table of phrases. Its size is guessed, and the search runs again if the guess was too small."""
    room = tokens.tags.size // 4
    while True:
        phrases = np.empty((room, N_PHRASE_COLUMNS), np.int64)
        count = find_phrases(tokens.arrays(), tokens.grammar, TRAITS, tokens.opening, tokens.longest, phrases)
        if count <= room:
            return phrases[:count]
        room = count
