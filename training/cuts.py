"""Rebuild the shipped weights: `python -m training.cuts CORPORA`. It reads only the train splits.

It fits the weights for phrases, then two forests and a network that together give each gap its log-odds of being a
boundary, then a forest that ranks the peaks of those log-odds, and last the curve that gives each cut its confidence.
"""

import random
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from threadpoolctl import threadpool_limits

from fastseg.arrays import Floats
from fastseg.errors import FastsegWarning
from fastseg.kernels.forest import DEPTH
from fastseg.methods.learned import fitting
from fastseg.methods.learned.calibration import HeldOut, fit_calibration
from fastseg.methods.learned.evidence import PhraseWeights
from fastseg.methods.learned.files import SHIPPED, archive_of
from fastseg.methods.learned.fitting import Example, Targets
from fastseg.methods.learned.model import LearnedModel
from fastseg.methods.learned.ranking import PeakRanking
from fastseg.methods.learned.rows import LEANING_OF_ROW, Step, rows_filled_in
from fastseg.methods.learned.stages import Stage, log_odds, with_network
from fastseg.methods.learned.trees import Forest, Leaf, Split
from fastseg.terms.lexicon import builtin_lexicon
from training.cut_examples import (
    Prepared,
    example_for_ranking,
    example_for_trees,
    only_promising,
    prepare,
    ranking_weights,
)
from training.cut_network import fit_network
from training.cut_phrases import NO_PHRASES, PhraseFits, fit_phrases
from training.lessons import lessons_of

# The numbers in this file were chosen on the dev splits. `Stage` explains the gate, and `PeakRanking` the bar.
GATE = 0.0
BAR = 0.14
BAR_SLOPE = 0.43
# How often the trees see no weights for phrases, those fitted to other folds, and those fitted to other families.
CHANCE_OF_NO_PHRASES = 0.1
CHANCE_OF_OTHER_FOLDS = 0.5
CHANCE_OF_OTHER_FAMILIES = 0.4
# The share of lessons from which the ranking and the confidence learn as a familiar kind of talk.
FAMILIAR_SHARE = 0.5

# The rows of the evidence that each forest may read. The network reads the same as the first.
FIRST_ROWS = rows_filled_in(Step.SPEECH, Step.PHRASES)
CONTEXT_ROWS = [*FIRST_ROWS, *rows_filled_in(Step.CONTEXT)]
# The ranking reads them all. Those that show the kind of talk let it cut more in a conversation than at a council.
RANKING_ROWS = rows_filled_in(*Step)

# LightGBM's settings for all the forests, and then what each forest changes.
ALL_TREES = {
    "objective": "cross_entropy",
    "max_depth": DEPTH,
    "learning_rate": 0.07,
    "feature_fraction": 0.2,
    "lambda_l2": 10,
    "min_data_in_leaf": 100,
    "max_bin": 63,
    "num_threads": 1,
    "force_col_wise": True,
    "verbose": -1,
}
FIRST_TREES = {"num_iterations": 170, "learning_rate": 0.14}
CONTEXT_TREES = {"num_iterations": 400}
RANKING_TREES = {
    "num_iterations": 400,
    "learning_rate": 0.06,
    "feature_fraction": 0.25,
    "lambda_l2": 30,
    "min_data_in_leaf": 200,
}


class Scored(NamedTuple):
    """A lesson with the log-odds of a boundary at each of its gaps."""

    prepared: Prepared
    odds: Floats


def fit_model(lessons: Sequence[Prepared], seed: int) -> LearnedModel:
    phrases = fit_phrases(lessons, seed)
    read_unseen_phrases(lessons, phrases, seed)
    stage, scored = fit_stage(lessons, phrases.from_all, seed)

    # The ranking and the confidence must also hold for kinds of talk that the model has not seen, so some lessons
    # are scored again by a model that saw nothing of their family.
    is_familiar = np.random.default_rng(seed).random(len(lessons)) < FAMILIAR_SHARE
    familiar = [scored[index] for index in np.flatnonzero(is_familiar).tolist()]
    others = [lessons[index] for index in np.flatnonzero(~is_familiar).tolist()]
    mixed = familiar + score_as_unfamiliar(others, phrases, seed)

    ranking = fit_ranking(mixed, seed)
    held_out = [HeldOut(one.evidence, one.marks, odds) for one, odds in mixed if one.lesson.form == "as given"]
    return LearnedModel(
        lexicon=builtin_lexicon(),
        stages=(stage,),
        topic_factor=1.0,
        topic_power=1.0,
        picking=ranking,
        calibration=fit_calibration(held_out, ranking),
    )


def fit_stage(lessons: Sequence[Prepared], phrases: PhraseWeights, seed: int) -> tuple[Stage, list[Scored]]:
    """A stage with these weights for phrases, and the lessons as its forests and network score them."""
    forests, by_forests = fit_forests(lessons, seed)
    network = fit_network(lessons, FIRST_ROWS, seed)
    scored = [Scored(one, with_network(odds, network, one.evidence)) for one, odds in by_forests]
    return Stage(phrases, forests, gate=GATE, network=network), scored


def read_unseen_phrases(lessons: Sequence[Prepared], phrases: PhraseFits, seed: int) -> None:
    """Fill each lesson's evidence from weights that never saw it, so that the trees learn how far to trust them."""
    rng = random.Random(seed)
    chances = (CHANCE_OF_NO_PHRASES, CHANCE_OF_OTHER_FOLDS, CHANCE_OF_OTHER_FAMILIES)
    for lesson, evidence, _ in lessons:
        choices = (NO_PHRASES, phrases.without_fold[lesson.fold], phrases.without_family[lesson.family])
        (chosen,) = rng.choices(choices, chances)
        evidence.read_phrases(chosen)


def fit_forests(lessons: Sequence[Prepared], seed: int) -> tuple[tuple[Forest, Forest], list[Scored]]:
    """The two forests, and the lessons as they score them. The second sees what the first found around each gap."""
    rng = np.random.default_rng(seed)
    scored = [Scored(one, one.evidence.prior_odds()) for one in lessons]

    examples = [example_for_trees(one, odds, rng) for one, odds in scored]
    first = boosted_forest(examples, FIRST_ROWS, FIRST_TREES, seed)
    for one, odds in scored:
        first.add_to(odds, one.evidence.matrix)
        one.evidence.read_context(odds)

    examples = [only_promising(example_for_trees(one, odds, rng), GATE) for one, odds in scored]
    second = boosted_forest(examples, CONTEXT_ROWS, CONTEXT_TREES, seed)
    for one, odds in scored:
        promising = one.evidence.promising(GATE)
        odds[promising] += second.at(one.evidence.matrix, promising)
    return (first, second), scored


def score_as_unfamiliar(lessons: Sequence[Prepared], phrases: PhraseFits, seed: int) -> list[Scored]:
    """Each lesson with its log-odds by a stage that was fitted only to the other families."""
    stages = []
    for family, weights in enumerate(phrases.without_family):
        stage, _ = fit_stage([one for one in lessons if one.lesson.family != family], weights, seed)
        stages.append(stage)
    return [Scored(one, log_odds([stages[one.lesson.family]], one.evidence)) for one in lessons]


def fit_ranking(scored: Sequence[Scored], seed: int) -> PeakRanking:
    weights = ranking_weights([one for one, _ in scored])
    examples = [example_for_ranking(one, odds, weight) for (one, odds), weight in zip(scored, weights, strict=True)]
    forest = boosted_forest(examples, RANKING_ROWS, RANKING_TREES, seed)
    return PeakRanking(forest, directness=0.0, sliver_share=0.1, sliver_words=5.0, bar=BAR, bar_slope=BAR_SLOPE)


def boosted_forest(examples: Sequence[Example], rows: list[int], settings: Mapping[str, float], seed: int) -> Forest:
    """Trees that add to the examples' log-odds, reading only `rows` of the evidence.

    LightGBM takes starting odds and a sample of the rows for each tree, which makes it several times as fast.
    """
    import lightgbm

    labels, weights, odds = Targets.of(examples)
    data = lightgbm.Dataset(fitting.sampled_rows(examples, rows), labels, weight=weights, init_score=odds)
    leanings = [LEANING_OF_ROW[row] for row in rows]
    booster = lightgbm.train({**ALL_TREES, **settings, "monotone_constraints": leanings, "seed": seed}, data)
    return Forest.of([as_tree(tree["tree_structure"], rows) for tree in booster.dump_model()["tree_info"]])


def as_tree(node: Mapping[str, Any], rows: list[int]) -> Split | Leaf:
    """A node of LightGBM's JSON, with all below it. LightGBM numbers its features by their place in `rows`."""
    if "leaf_value" in node:
        return Leaf(node["leaf_value"], node.get("leaf_weight", 1.0))
    left = as_tree(node["left_child"], rows)
    right = as_tree(node["right_child"], rows)
    return Split(rows[node["split_feature"]], node["threshold"], left, right)


@click.command(help=__doc__)
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED, help="By default, the package's own file.")
@click.option("--seed", default=0, show_default=True)
def main(corpora: Path, out: Path, seed: int) -> None:
    # Some corpora have labels that are of no use here, and the reader warns that it leaves them out.
    warnings.simplefilter("ignore", FastsegWarning)
    with threadpool_limits(1):
        lessons = list(prepare(lessons_of(corpora, seed)))
        archive_of(fit_model(lessons, seed)).save(out)
    click.echo(f"{out}: {out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
