"""The learned method's weights, and the scores that they give to a batch of transcripts."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from fastseg.arrays import Flags, Floats
from fastseg.kernels.layout import COLUMNS_WITHOUT_GAP
from fastseg.methods.learned.evidence import Evidence
from fastseg.methods.learned.ranking import PeakRanking
from fastseg.methods.learned.stages import Stage, log_odds
from fastseg.picking.probable import with_rules
from fastseg.picking.scores import Request, Scores
from fastseg.terms.document import Document
from fastseg.terms.lexicon import CueLexicon
from fastseg.terms.speech import Speech, usual_topic


class LearnedModel(NamedTuple):
    """Everything that the learned method knows."""

    lexicon: CueLexicon
    # The shipped stage, followed by the user's own where there is one.
    stages: tuple[Stage, ...]
    # See `expected_topic_words`.
    topic_factor: float
    topic_power: float
    picking: PeakRanking
    # Two rows: some merits in ascending order, and the confidence of a cut that has each.
    calibration: Floats
    # The usual length of the transcripts that a user trained it on, if that is known.
    usual_words: float | None = None

    @property
    def takes_batches(self) -> bool:
        return True

    def evidence(self, documents: Sequence[Document], speech: Speech) -> Evidence:
        topic_words = expected_topic_words(speech, self.topic_factor, self.topic_power)
        return Evidence(documents, speech, self.lexicon, topic_words)

    def odds(self, evidence: Evidence) -> Floats:
        """The log-odds of a boundary at each column of the evidence."""
        return log_odds(self.stages, evidence)

    def scores(self, evidence: Evidence, requests: Sequence[Request]) -> list[Scores]:
        """Each transcript's scores. An empty utterance or a repeat stays with what went before, so its gap scores 0."""
        speech = evidence.speech
        probabilities = evidence.probabilities(self.odds(evidence))
        banned = _apply_rules(speech, requests, probabilities)
        merits, bars = self.picking.merits(evidence, probabilities, banned)
        known_merits, known_confidences = self.calibration

        # Move each column's figures to the utterance after its gap. The columns that are no gap fall on the
        # transcripts' first utterances, which the slices below leave out.
        after_gap = speech.kept[1:]
        values, merit, confidence = np.zeros((3, speech.first_utterances[-1] + 1))
        values[after_gap] = probabilities[: after_gap.size]
        merit[after_gap] = merits[: after_gap.size]
        confidence[after_gap] = np.interp(merits[: after_gap.size], known_merits, known_confidences)

        scores = []
        for (first, stop), bar in zip(pairwise(speech.first_utterances.tolist()), bars.tolist(), strict=True):
            gaps = slice(first + 1, stop)
            scores.append(Scores(values[gaps], merit[gaps], bar, confidence[gaps]))
        return scores


def expected_topic_words(speech: Speech, factor: float, power: float) -> list[float]:
    """How many words a topic should have in each transcript."""
    return [max(adapted_topic(words, factor, power), 1.0) for _, words in speech.sizes()]


def adapted_topic(words: float, factor: float, power: float) -> float:
    """The usual length of a topic in a transcript of so many words, as a model has adapted it."""
    return factor * usual_topic(words) ** power


def _apply_rules(speech: Speech, requests: Sequence[Request], probabilities: Floats) -> Flags | None:
    """Change the probabilities as the rules ask, and return the banned columns, or None if there is no rule or ban."""
    has_bans = np.concatenate([request.banned for request in requests]).any()
    if not has_bans and not any(request.cohesion_bonus for request in requests):
        return None
    banned = np.zeros(probabilities.size, bool)
    for transcript, request in enumerate(requests):
        first = speech.first_columns[transcript]
        stop = speech.first_columns[transcript + 1] - COLUMNS_WITHOUT_GAP
        if stop > first:
            utterances_after = speech.kept[first + 1 : stop + 1] - speech.first_utterances[transcript]
            gaps = utterances_after - 1
            banned[first:stop] = request.banned[gaps]
            probabilities[first:stop] = with_rules(probabilities[first:stop], gaps, request)
    return banned
