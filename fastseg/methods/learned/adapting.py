"""Adapting the shipped model to a user's labelled transcripts: a new topic length, and a stage on top.

A "lesson" is one labelled transcript with its log-odds so far. Each step passes on log-odds from weights that were
fitted to the other lessons, so that the next step learns how the model does on transcripts that it has not seen.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from fastseg.arrays import Flags
from fastseg.errors import FastsegError, check_integer
from fastseg.methods.labels import labelled as with_labels
from fastseg.methods.learned.calibration import HeldOut, best_ranking, fit_calibration, weight_of_labels
from fastseg.methods.learned.files import shipped_model
from fastseg.methods.learned.fitting import Example, fit_forest, fit_linear, labels_of
from fastseg.methods.learned.model import LearnedModel
from fastseg.methods.learned.ranking import PeakRanking
from fastseg.methods.learned.stages import Stage
from fastseg.methods.learned.trees import Forest
from fastseg.terms.document import Document
from fastseg.terms.lexicon import CueLexicon
from fastseg.terms.recipe import TermRecipe
from fastseg.terms.speech import Speech, usual_topic
from fastseg.transcript import Transcript

LEAST_TRANSCRIPTS = 3
_LARGEST_SEED = 2**32 - 1

# All the gaps of a small collection are fitted, and a sample of about this many of a large one's.
_ENOUGH_GAPS = 40_000
_REGRESSION_FOLDS = 5
_REGRESSION_STRENGTH = 0.025
# With fewer boundaries than this, trees find nothing that the regression missed.
_BOUNDARIES_FOR_TREES = 400
_TREE_FOLDS = 3
_TREE_COUNTS = (0, 15, 30, 60)

# This holds the growth of topics with a transcript's length near the usual one, unless the lengths differ widely.
_POWER_SHRINKAGE = 0.5
_HIGHEST_POWER = 1.2
# At most this share of the user's own topics may count as too short.
_MOST_SLIVERS = 0.1


class _LabelledSpeech(NamedTuple):
    document: Document
    speech: Speech
    # Whether each gap is a boundary.
    marks: Flags

    def has_both_labels(self) -> bool:
        return bool(self.marks.any() and not self.marks.all())


def require_labels(transcript: Transcript) -> Transcript:
    return with_labels(transcript, "to learn from")


def train(labelled: Sequence[Transcript], seed: int) -> LearnedModel:
    """The shipped model, adapted to some transcripts. The same transcripts and seed give the same model."""
    check_integer("seed", seed, 0, _LARGEST_SEED)
    shipped = shipped_model()
    usable = _usable(labelled, shipped.lexicon)
    base = _with_own_topic_length(shipped, usable)
    rng = np.random.default_rng(seed)
    lessons = _shuffled_lessons(base, usable, rng)
    # More threads are no faster on so little, and would make the sums depend on the machine.
    with threadpool_limits(1):
        stage, lessons = _regression(lessons, rng)
        if sum(np.count_nonzero(one.marks) for one in usable) >= _BOUNDARIES_FOR_TREES:
            stage, lessons = _with_trees(stage, lessons, rng, seed)
        ranking = best_ranking(lessons, _with_own_slivers(base.picking, lessons))
        calibration = fit_calibration(lessons, ranking)
    return base._replace(stages=(*base.stages, stage), picking=ranking, calibration=calibration)


def _usable(labelled: Sequence[Transcript], lexicon: CueLexicon) -> list[_LabelledSpeech]:
    """The transcripts that have a gap to learn from. Too few raise an error."""
    usable = []
    for transcript in labelled:
        document = Document(transcript, TermRecipe())
        if not len(document):
            continue
        speech = Speech.of([document], lexicon)
        if speech.n_gaps:
            usable.append(_LabelledSpeech(document, speech, labels_of(document.transcript, speech)))
    n_with_both = sum(one.has_both_labels() for one in usable)
    if n_with_both < LEAST_TRANSCRIPTS:
        raise FastsegError(
            f"training needs at least {LEAST_TRANSCRIPTS} transcripts whose topic changes at some gaps and not at "
            f"others, and {n_with_both} of the {len(labelled)} given do; label more"
        )
    return usable


def _with_own_topic_length(model: LearnedModel, usable: list[_LabelledSpeech]) -> LearnedModel:
    """The model with the length of the user's transcripts, and the factor and the power that give their topics'."""
    words = np.array([one.speech.position[-1] for one in usable])
    n_boundaries = np.array([np.count_nonzero(one.marks) for one in usable])
    usual = np.array([usual_topic(own_words) for own_words in words])

    # A ridge regression, in logarithms, of how much longer the user's topics are on the usual length.
    centred_usual = np.log(usual) - np.log(usual).mean()
    excess = np.log(words / (n_boundaries + 1) / usual)
    slope = centred_usual @ excess / (centred_usual @ centred_usual + _POWER_SHRINKAGE)
    power = float(np.clip(1 + slope, 0, _HIGHEST_POWER))
    # This factor makes the expected number of boundaries the true one.
    factor = float((words / usual**power).sum() / n_boundaries.sum())

    weight = weight_of_labels(n_boundaries.sum())
    power = 1 + weight * (power - 1)
    return model._replace(topic_factor=factor**weight, topic_power=power, usual_words=float(np.median(words)))


def _shuffled_lessons(model: LearnedModel, usable: list[_LabelledSpeech], rng: np.random.Generator) -> list[HeldOut]:
    """Those with both labels come first, so that every fold has boundaries when the lessons are dealt out in turn."""
    shuffled = [usable[index] for index in rng.permutation(len(usable))]
    lessons = []
    for one in sorted(shuffled, key=lambda one: not one.has_both_labels()):
        evidence = model.evidence([one.document], one.speech)
        lessons.append(HeldOut(evidence, one.marks, model.odds(evidence)))
    return lessons


def _with_own_slivers(ranking: PeakRanking, lessons: list[HeldOut]) -> PeakRanking:
    """The ranking, with its idea of a segment that is too short lowered to suit the user's own topics."""
    lengths = []
    shares = []
    for lesson in lessons:
        is_edge = np.concatenate([[True], lesson.marks, [True]])
        own_lengths = np.diff(lesson.evidence.speech.position[is_edge])
        lengths.append(own_lengths)
        shares.append(own_lengths / lesson.evidence.topic_words)
    short_words = float(np.quantile(np.concatenate(lengths), _MOST_SLIVERS))
    short_share = float(np.quantile(np.concatenate(shares), _MOST_SLIVERS))
    return ranking._replace(
        sliver_words=min(ranking.sliver_words, short_words), sliver_share=min(ranking.sliver_share, short_share)
    )


def _regression(lessons: list[HeldOut], rng: np.random.Generator) -> tuple[Stage, list[HeldOut]]:
    """A stage of weights for phrases and rows, and the lessons with their held-out log-odds after such a stage."""
    examples = _examples(lessons, rng)
    n_folds = min(_REGRESSION_FOLDS, len(lessons))
    after_stage = lessons.copy()
    for fold in range(n_folds):
        stage = fit_linear(_without_fold(examples, fold, n_folds), _REGRESSION_STRENGTH)
        for index in range(fold, len(lessons), n_folds):
            lessons[index].evidence.read_phrases(stage.phrase_weights)
            after_stage[index] = _after_forest(lessons[index], stage.forests[0], stage.trust)
    return fit_linear(examples, _REGRESSION_STRENGTH), after_stage


def _with_trees(
    stage: Stage, lessons: list[HeldOut], rng: np.random.Generator, seed: int
) -> tuple[Stage, list[HeldOut]]:
    """The stage with as many trees as help on held-out transcripts, which may be none, and the lessons after them."""
    examples = _examples(lessons, rng)
    forests = [
        fit_forest(_without_fold(examples, fold, _TREE_FOLDS), max(_TREE_COUNTS), seed) for fold in range(_TREE_FOLDS)
    ]
    after_trees = {}
    losses = {}
    for n_trees in _TREE_COUNTS:
        after_trees[n_trees] = [
            _after_forest(lesson, forests[index % _TREE_FOLDS].first(n_trees), trust=1.0)
            for index, lesson in enumerate(lessons)
        ]
        losses[n_trees] = sum(lesson.log_loss() for lesson in after_trees[n_trees])
    best_count = min(_TREE_COUNTS, key=lambda n_trees: losses[n_trees])
    if best_count:
        stage = stage._replace(forests=(*stage.forests, fit_forest(examples, best_count, seed)))
    return stage, after_trees[best_count]


def _examples(lessons: list[HeldOut], rng: np.random.Generator) -> list[Example]:
    """A sample of each lesson's gaps. This also fills the rows of its evidence that depend on its log-odds."""
    share_kept = _ENOUGH_GAPS / sum(lesson.marks.size for lesson in lessons)
    examples = []
    for lesson in lessons:
        lesson.evidence.read_context(lesson.odds)
        examples.append(Example.of(lesson.evidence, lesson.marks, lesson.odds, weight=1.0, kept=share_kept, rng=rng))
    return examples


def _after_forest(lesson: HeldOut, forest: Forest, trust: float) -> HeldOut:
    odds = lesson.evidence.tempered(lesson.odds, trust)
    forest.add_to(odds, lesson.evidence.matrix)
    return lesson._replace(odds=odds)


def _without_fold(examples: list[Example], fold: int, n_folds: int) -> list[Example]:
    return [example for index, example in enumerate(examples) if index % n_folds != fold]
