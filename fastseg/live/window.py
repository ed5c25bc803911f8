"""Scoring the gaps in the latest speech, with the same evidence and model as a whole transcript gets.

The model takes what it is given for a whole meeting. Two of the conclusions that it would draw are corrected here: that
a short text has short topics, and that the meeting is about to end.
"""

from typing import NamedTuple

import numpy as np

from fastseg.arrays import Floats
from fastseg.kernels.lengths import MOST_TOPICS
from fastseg.kernels.turns import MOST_WORDS_IN_ALL
from fastseg.live.recent import RecentSpeech
from fastseg.live.utterance import shortened, transcript_of
from fastseg.methods.learned.evidence import Evidence
from fastseg.methods.learned.files import AnyLearnedModel
from fastseg.methods.learned.model import LearnedModel, adapted_topic
from fastseg.methods.learned.rows import NUMBERS
from fastseg.methods.scoring import open_request
from fastseg.terms.document import Document
from fastseg.terms.recipe import TermRecipe
from fastseg.terms.speech import Speech

# The window holds three usual topics before the gaps that are judged. Those gaps are then out of reach of its start,
# and means, tallies and the rarity of terms hardly move from one look to the next.
WINDOW_BYTES = 24_000
# A meeting is expected to reach this many times its length so far, and this many words more.
_EXPECTED_GROWTH = 1.2
_EXPECTED_FURTHER_WORDS = 2500
# Where a user's model knows how long their meetings are, the further words are this share of that length.
_FURTHER_SHARE = 0.4
# The count of cuts follows the expected length only in part, since the evidence has its say too.
_GRANULARITY_POWER = 1.2
_SHORTEST_TOPIC_WORDS = 10.0
# The model's confidences were measured on whole transcripts. With the end open, a cut is right this share as often.
_CONFIDENCE_SHARE = 0.85
_TOPICS_TO_COME = NUMBERS["length: topics to come"]
_WORDS_IN_ALL = NUMBERS["whole: words in all"]


class Look(NamedTuple):
    """The scores of the gaps in the window. The first of them lies before the utterance `first_gap`."""

    first_gap: int
    merits: Floats
    confidences: Floats
    # The merit from which the model would cut a whole transcript.
    bar: float
    # The speech that a topic is expected to have.
    topic_bytes: float

    def merit(self, gap: int) -> float:
        return self.merits.item(gap - self.first_gap)

    def confidence(self, gap: int) -> float:
        return self.confidences.item(gap - self.first_gap)


class WindowScorer:
    """Scores one meeting. `granularity` or `target_seconds` changes the length that it expects of a topic."""

    def __init__(
        self, model: AnyLearnedModel, recipe: TermRecipe, granularity: float, target_seconds: float | None
    ) -> None:
        self._model = model
        self._recipe = recipe
        self._granularity = granularity
        self._target_seconds = target_seconds
        self._words_so_far = 0.0
        usual_words = model.usual_words if isinstance(model, LearnedModel) else None
        self._further_words = _FURTHER_SHARE * usual_words if usual_words else _EXPECTED_FURTHER_WORDS

    def look(self, recent: RecentSpeech, first_gap: int, has_ended: bool) -> Look:
        """Score a window that reaches back at least to the gap `first_gap`."""
        start = min(recent.first_within(WINDOW_BYTES), first_gap - 1)
        transcript = transcript_of(recent.utterances(start))
        transcript.texts = shortened(transcript.texts)
        document = Document(transcript, self._recipe)
        speech = Speech.of([document], self._model.lexicon)
        if not speech.n_gaps:
            zeros = np.zeros(len(document))
            return Look(start + 1, zeros, zeros, bar=1.0, topic_bytes=WINDOW_BYTES)

        ((_, window_words),) = speech.sizes()
        bytes_a_word = recent.bytes_since(start) / window_words
        self._words_so_far = max(self._words_so_far, recent.n_bytes / bytes_a_word)
        expected_words = self._expected_words(has_ended)
        seconds = recent.seconds(start, recent.n_utterances)
        if self._target_seconds and seconds > 0:
            topic_words = self._target_seconds * window_words / seconds
        else:
            usual_topic = adapted_topic(expected_words, self._model.topic_factor, self._model.topic_power)
            topic_words = usual_topic / self._granularity**_GRANULARITY_POWER
        topic_words = max(topic_words, _SHORTEST_TOPIC_WORDS)

        # With a power of 0, the factor is the length itself.
        model = self._model._replace(topic_factor=topic_words, topic_power=0.0)
        evidence = model.evidence([document], speech)
        if isinstance(model, LearnedModel):
            evidence.matrix[_WORDS_IN_ALL] = min(expected_words, MOST_WORDS_IN_ALL)
        if not has_ended:
            _leave_end_open(evidence, topic_words)
        (scores,) = model.scores(evidence, [open_request(document)])
        confidences = scores.values if scores.confidence is None else scores.confidence
        if not has_ended:
            confidences = _CONFIDENCE_SHARE * confidences
        return Look(start + 1, scores.merit, confidences, scores.bar, topic_words * bytes_a_word)

    def _expected_words(self, has_ended: bool) -> float:
        """How long the whole meeting is likely to be."""
        if has_ended:
            return self._words_so_far
        return _EXPECTED_GROWTH * self._words_so_far + self._further_words


def _leave_end_open(evidence: Evidence, topic_words: float) -> None:
    """Put the end a topic further off, since the model is loath to cut just before a meeting's end.

    The rows that measure the speech itself are filled already, so only the distances to the end change.
    """
    evidence.matrix[_TOPICS_TO_COME] = MOST_TOPICS
    evidence.speech.position[-1] += topic_words
