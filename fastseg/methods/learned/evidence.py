"""The learned method's evidence for a batch of transcripts: a matrix with one row a measure and one column a gap.

`rows.py` names the rows, and `kernels/layout.py` explains the columns.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Floats, Integers
from fastseg.kernels.context import N_OPENERS, context_evidence, logistic
from fastseg.kernels.evidence import BatchTerms, BatchTimes, FirstRows, batch_evidence, uncompiled_evidence
from fastseg.kernels.higher_gaps import higher_gap_evidence, nearest_higher
from fastseg.kernels.layout import MISSING, N_EDGES, Layout
from fastseg.kernels.nearby import faded_sums, window_sums
from fastseg.kernels.phrase_scores import (
    LONGEST_PHRASE,
    N_SPANS,
    NEXT_OPENING,
    START,
    phrase_evidence,
    phrase_sums,
    phrases_and_spans,
)
from fastseg.kernels.speech import CueSearch
from fastseg.kernels.turns import turn_evidence
from fastseg.methods.learned.rows import BLOCKS, NUMBERS, ROWS, TABLE
from fastseg.methods.learned.trees import in_whole_lanes
from fastseg.terms.document import Document
from fastseg.terms.lexicon import CUE_CLASSES, CueLexicon
from fastseg.terms.speech import Speech

# The row by which peaks are found: the probability at and near a gap.
HEIGHT = NUMBERS["near: all"]
# The row of how far a gap's log-odds are above the prior.
LIFT = NUMBERS["context: above the prior"]
_WORDS_TO_QUESTION = NUMBERS["cues: words to question"]
_FIRST_ROWS = FirstRows(**{block: ROWS[block].start for block in FirstRows._fields})
_OPTIONAL_ROWS = [ROWS[name] for name, block in BLOCKS.items() if block.may_be_missing]

# The distances over which the blocks "sure cuts", "close" and "near" fade.
_SURE_REACH_IN_TOPICS = 0.3
_CLOSE_REACH_IN_SEGMENTS = 0.04
_NEAR_REACH_IN_SEGMENTS = 0.16

_NO_TIMES = np.zeros(0)


class PhraseWeights(NamedTuple):
    """A hash table of the phrases that have weights. Each lies at the place that the low bits of its hash give."""

    # uint32: the hash of the phrase at each place.
    known: Integers
    # int8: a line for each place, with the phrase's weight in each span around a gap.
    weights: Integers


class Evidence:
    """The evidence at the gaps of a batch, in which transcript `t` should have topics of `topic_words[t]` words.

    The rows that depend on the transcripts alone are filled at once. The `read_` methods fill the others, as often as
    a model needs. Columns that are no gap hold nothing of use.
    """

    table = TABLE

    def __init__(
        self, documents: Sequence[Document], speech: Speech, lexicon: CueLexicon, topic_words: list[float]
    ) -> None:
        self.speech = speech
        self.topic_words = np.array(topic_words)
        self.layout = _layout(documents, speech, self.topic_words)
        sizes = speech.sizes()
        self._all_words = np.array([words for _, words in sizes])
        # For each transcript, the log-odds of a boundary at any of its gaps, before all evidence.
        self.priors = np.array([_prior(n, words, topic) for (n, words), topic in zip(sizes, topic_words, strict=True)])

        # `batch_evidence` needs a spare row at the end of both arrays.
        self._edges = np.empty((N_EDGES + 1, speech.kept.size), np.uint32)
        with_spare_row = np.zeros((len(self.table.names) + 1, in_whole_lanes(speech.kept.size)), np.float32)
        self.matrix = with_spare_row[:-1]
        self._read_speech(documents, lexicon, with_spare_row)

        # What `phrases_and_spans` finds, and the hash of the first word after each gap.
        tokens = speech.tokens
        hashes = np.empty((tokens.ids.size + 1, LONGEST_PHRASE), np.uint32)
        self.spans = np.zeros((speech.kept.size, N_SPANS, 2), np.uint32)
        n_words = phrases_and_spans(tokens.ids, tokens.offsets, tokens.keys, self.layout, hashes, self.spans)
        self.hashes = hashes[:n_words]
        self._openers = hashes[self.spans[:, NEXT_OPENING, START], 0] % N_OPENERS

    def __getitem__(self, block: str) -> Floats:
        """A view of the rows of one block."""
        return self.matrix[self.table.slices[block]]

    def _read_speech(self, documents: Sequence[Document], lexicon: CueLexicon, with_spare_row: Floats) -> None:
        """Fill the rows that depend on the transcripts alone."""
        for rows in _OPTIONAL_ROWS:
            self.matrix[rows] = MISSING
        speech = self.speech
        tokens = speech.tokens
        cues = CueSearch(
            tokens.ids, tokens.offsets, tokens.keys, speech.words, lexicon.phrases, lexicon.entries, len(CUE_CLASSES)
        )
        terms = BatchTerms(speech.terms, speech.term_offsets, speech.n_terms)
        fill = batch_evidence if len(documents) > 1 else uncompiled_evidence
        bayes = fill(self.layout, cues, terms, _times(documents, speech), _FIRST_ROWS, self._edges, with_spare_row)
        self._read_window_sums(bayes, "sharp bayes")
        turn_evidence(self.layout, self.matrix[_WORDS_TO_QUESTION], self["whole"], self["turns"])

    def read_phrases(self, phrases: PhraseWeights, floor: float = 0.0) -> None:
        """Fill the rows that depend on a stage's weights for phrases. `Stage` explains the floor."""
        sums = np.empty((len(self.hashes) + 1, N_SPANS), np.int16)
        phrase_sums(self.hashes, phrases.known, phrases.weights.view(np.uint64).ravel(), sums.view(np.uint64))
        odds = phrase_evidence(sums, self.spans, self.layout, floor, self["phrases"])
        self._read_window_sums(odds, "phrase odds")

    def read_context(self, odds: Floats) -> None:
        """Fill the rows that depend on the log-odds so far."""
        probabilities = self.probabilities(odds)
        context_evidence(odds, probabilities, self.priors, self._openers, self.layout, self["context"])
        self._read_window_sums(probabilities, "context odds")
        # Squaring leaves little of all but the surest gaps.
        faded_sums(np.square(probabilities), self.layout, _SURE_REACH_IN_TOPICS * self.topic_words, self["sure cuts"])
        self._read_higher_gaps(probabilities, odds, self._segment_words(probabilities))

    def read_peaks(self, probabilities: Floats, banned: Flags | None = None) -> None:
        """Fill the rows by which cuts are ranked. A banned gap gets the lowest height, so that it hides no other."""
        segment_words = self._segment_words(probabilities)
        faded_sums(probabilities, self.layout, _CLOSE_REACH_IN_SEGMENTS * segment_words, self["close"])
        faded_sums(probabilities, self.layout, _NEAR_REACH_IN_SEGMENTS * segment_words, self["near"])
        heights = self.matrix[HEIGHT]
        if banned is not None:
            heights[banned] = 0
        self._read_higher_gaps(probabilities, heights, segment_words)

    def promising(self, gate: float) -> Integers:
        """The columns whose log-odds, as `read_context` last saw them, are above the prior by more than `gate`."""
        return (self.matrix[LIFT] > gate).nonzero()[0]

    def prior_odds(self) -> Floats:
        """A new array with each column's log-odds before all evidence."""
        first_columns = self.speech.first_columns
        odds = np.zeros(self.matrix.shape[1], np.float32)
        odds[: first_columns[-1]] = self.priors.repeat(first_columns[1:] - first_columns[:-1])
        return odds

    def tempered(self, odds: Floats, trust: float) -> Floats:
        """Log-odds that keep only the share `trust` of their distance from the prior."""
        prior = self.prior_odds()
        return prior + np.float32(trust) * (odds - prior)

    def probabilities(self, odds: Floats) -> Floats:
        """The probability of each gap from its log-odds, with 0 in the columns that are no gap."""
        return logistic(odds, self.speech.first_columns)

    def _segment_words(self, probabilities: Floats) -> Floats:
        """For each transcript, the mean length of a segment that its probabilities lead one to expect."""
        first_columns = self.speech.first_columns
        n_boundaries = np.add.reduceat(probabilities[: first_columns[-1]], first_columns[:-1])
        return self._all_words / (n_boundaries + 1)

    def _read_window_sums(self, values: Floats, block: str) -> None:
        window_sums(values, self._edges, self.speech.first_columns, self[block])

    def _read_higher_gaps(self, probabilities: Floats, heights: Floats, segment_words: Floats) -> None:
        higher = nearest_higher(heights, self.speech.first_columns)
        higher_gap_evidence(probabilities, heights, higher, self.layout, segment_words, self["rivals"])


def _prior(n_utterances: int, words: float, topic_words: float) -> float:
    """The logarithm of the expected topics for each utterance, which serves as log-odds since it is usually small."""
    return math.log(words / (n_utterances * topic_words)) if n_utterances else 0.0


def _layout(documents: Sequence[Document], speech: Speech, topic_words: Floats) -> Layout:
    speakers = []
    n_speakers = []
    for document in documents:
        numbers, names = document.speakers()
        speakers.append(numbers)
        n_speakers.append(len(names))
    return Layout(
        first_columns=speech.first_columns,
        kept=speech.kept,
        position=speech.position,
        # The last column is past the last utterance. No kernel reads its speaker.
        speakers=np.concatenate(speakers).take(speech.kept, mode="clip"),
        n_speakers=np.array(n_speakers, np.int64),
        most_speakers=max(n_speakers),
        topic_words=topic_words,
    )


def _times(documents: Sequence[Document], speech: Speech) -> BatchTimes:
    transcripts = [document.transcript for document in documents]
    if not any(one.starts and one.ends for one in transcripts):
        return BatchTimes(_NO_TIMES, _NO_TIMES, speech.first_utterances)
    starts: list[float | None] = []
    ends: list[float | None] = []
    for transcript in transcripts:
        starts += transcript.starts or [None] * len(transcript)
        ends += transcript.ends or [None] * len(transcript)
    # NumPy turns None into NaN.
    return BatchTimes(np.array(starts, float), np.array(ends, float), speech.first_utterances)
