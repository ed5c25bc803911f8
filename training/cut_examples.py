"""A lesson's evidence, and the samples of its gaps from which each part of the learned method is fitted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from fastseg import Transcript
from fastseg.arrays import Flags, Floats, Integers
from fastseg.methods.learned import fitting
from fastseg.methods.learned.evidence import HEIGHT, Evidence
from fastseg.methods.learned.fitting import Example
from fastseg.methods.learned.ranking import IS_PEAK
from fastseg.terms.document import Document
from fastseg.terms.lexicon import builtin_lexicon
from fastseg.terms.recipe import TermRecipe
from fastseg.terms.speech import Speech, usual_topic
from training.lessons import WEIGHT_OF_MADE_UP, Lesson

MIN_GAPS = 4

# The numbers below were chosen on the dev splits.
# For the trees: about this many other gaps are sampled for each boundary, the likely ones more often. No gap counts as
# less likely than the mean divided by UNLIKELY_DIVISOR.
GAPS_A_BOUNDARY = 12
UNLIKELY_DIVISOR = 3
# The share of a transcript's true rate of boundaries, in log-odds, that the trees and the network are given.
RATE_GIVEN = 0.3

# For the phrases.
PHRASE_GAPS_A_BOUNDARY = 8
MAX_BOUNDARY_RATE = 0.7
PHRASE_WEIGHT_POWER = 0.7  # Below 1, it makes the lessons' weights more even.

# For the ranking: the distances, in mean segments, within which a peak may claim a boundary.
TOLERANCES = (0.1, 0.2, 0.3)
# These corpora count for more in the ranking than elsewhere. Otherwise conversation gets too few cuts.
RANKING_EMPHASIS = {"talk": 3.5, "talk_ja": 3.5}
# A cut matters more to a transcript that has few. At a power of 1, all the transcripts of a corpus would count alike.
FEW_BOUNDARIES_POWER = 0.5
ADDED_BOUNDARIES = 2


class Prepared(NamedTuple):
    """A lesson with its evidence in place of its text. `marks` says whether each gap is a boundary."""

    lesson: Lesson
    evidence: Evidence
    marks: Flags


def prepare(lessons: Iterable[tuple[Lesson, Transcript]]) -> Iterator[Prepared]:
    """The lessons that have a boundary and enough gaps to learn from."""
    for lesson, transcript in lessons:
        documents = [Document(transcript, TermRecipe())]
        speech = Speech.of(documents, builtin_lexicon())
        marks = fitting.labels_of(transcript, speech)
        if marks.size >= MIN_GAPS and marks.any():
            n_words = speech.position[-1]
            evidence = Evidence(documents, speech, builtin_lexicon(), [usual_topic(n_words)])
            yield Prepared(lesson, evidence, marks)


def rate_given(prepared: Prepared) -> float:
    """A part of the transcript's own rate of boundaries, to add to its log-odds during fitting.

    The model then learns where boundaries lie, more than how finely one corpus was labelled.
    """
    _, evidence, marks = prepared
    n_expected = marks.size * expit(evidence.priors[0])
    return RATE_GIVEN * float(np.log((marks.sum() + 1) / (n_expected + 1)))


def example_for_trees(prepared: Prepared, odds: Floats, rng: np.random.Generator) -> Example:
    """Every boundary and a sample of the other gaps, for trees that are to add to the log-odds `odds`."""
    lesson, evidence, marks = prepared
    odds = odds[: marks.size] + rate_given(prepared)
    probabilities = expit(odds)
    floored = np.maximum(probabilities, probabilities.mean() / UNLIKELY_DIVISOR)
    chances = GAPS_A_BOUNDARY * min(lesson.weight, 1) * floored
    return Example.of(evidence, marks, odds, lesson.weight, chances, rng)


def only_promising(example: Example, gate: float) -> Example:
    """The example with only the gaps that pass the gate, since a stage's later forests see no others."""
    evidence, gaps, labels, weights, odds = example
    passes = np.isin(gaps, evidence.promising(gate))
    return Example(evidence, gaps[passes], labels[passes], weights[passes], odds[passes])


def example_for_phrases(prepared: Prepared, rng: np.random.Generator) -> Example:
    """Every boundary and a few other gaps for each, as though the transcript had no more than those.

    They start at the odds of a boundary within that sample, so the phrases need not explain how common boundaries are.
    """
    lesson, evidence, marks = prepared
    rate = min(float(marks.mean()), MAX_BOUNDARY_RATE)
    chance = min(PHRASE_GAPS_A_BOUNDARY * rate, 1)
    odds = np.full(marks.size, np.log(rate / (1 - rate) / chance))
    example = Example.of(evidence, marks, odds, 1, chance, rng)
    return example._replace(weights=np.full(example.gaps.size, lesson.weight**PHRASE_WEIGHT_POWER))


def ranking_weights(lessons: Sequence[Prepared]) -> list[float]:
    """How much each peak of each lesson counts in the ranking."""
    kinds = [(one.lesson.corpus, one.lesson.form in WEIGHT_OF_MADE_UP) for one in lessons]
    counts = [one.marks.sum() + ADDED_BOUNDARIES for one in lessons]
    counts_of_kind = defaultdict(list)
    for kind, count in zip(kinds, counts, strict=True):
        counts_of_kind[kind].append(count)
    usual_count = {kind: np.mean(own) for kind, own in counts_of_kind.items()}

    weights = []
    for (lesson, _, _), kind, count in zip(lessons, kinds, counts, strict=True):
        for_few = (usual_count[kind] / count) ** FEW_BOUNDARIES_POWER
        # In a language that it does not know, the model's weak cuts are wrong too often for it to make more.
        emphasis = 1 if lesson.form == "foreign" else RANKING_EMPHASIS.get(lesson.corpus, 1)
        weights.append(lesson.weight * emphasis * for_few)
    return weights


def example_for_ranking(prepared: Prepared, odds: Floats, weight: float) -> Example:
    """The peaks of the log-odds, each labelled with the share of TOLERANCES at which it claims a boundary."""
    _, evidence, marks = prepared
    evidence.read_peaks(evidence.probabilities(odds))
    peaks = np.flatnonzero(evidence.matrix[IS_PEAK])
    highest_first = peaks[np.argsort(-evidence.matrix[HEIGHT, peaks], kind="stable")]

    distances = _distances_to_boundaries(highest_first, marks, evidence.speech.position)
    labels = np.mean([_claims(distances, tolerance) for tolerance in TOLERANCES], axis=0)
    weights = np.full(peaks.size, weight)
    return Example(evidence, highest_first, labels, weights, odds=np.zeros(peaks.size))


def _distances_to_boundaries(gaps: Integers, marks: Flags, position: Floats) -> Floats:
    """How far each of the gaps (a line) lies from each boundary (a column), in mean segments."""
    gap_positions = position[1:-1]
    n_words = position[-1]
    boundary_positions = gap_positions[marks]
    n_segments = boundary_positions.size + 1
    return np.abs(gap_positions[gaps, None] - boundary_positions) * n_segments / n_words


def _claims(distances: Floats, tolerance: float) -> Flags:
    """Whether each peak gets a boundary, when each in turn takes the nearest free one within the tolerance."""
    to_free = distances.copy()
    has_claimed = np.zeros(len(distances), bool)
    for peak in np.flatnonzero(distances.min(axis=1) <= tolerance):
        nearest = to_free[peak].argmin()
        if to_free[peak, nearest] <= tolerance:
            has_claimed[peak] = True
            to_free[:, nearest] = np.inf
    return has_claimed
