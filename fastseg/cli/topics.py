"""`fastseg topics`: train an LDA topic model."""

import functools
from pathlib import Path

import click

from fastseg.cli.bulk import Bulk, bulk_options
from fastseg.cli.help import SectionedCommand
from fastseg.cli.joint_output import JointOutput
from fastseg.cli.options import Given
from fastseg.cli.reading import reading_options
from fastseg.cli.settings import term_options
from fastseg.cli.training import check_model_destination, model_destination_option, seed_option, wanted_progress
from fastseg.writers.terminal import inert


@click.command(
    cls=SectionedCommand,
    examples=[
        "fastseg topics meetings/ --n-topics 20 --out topics.npz",
        "fastseg segment meeting.vtt --method merge --topic-model topics.npz",
    ],
)
@click.argument("paths", nargs=-1, required=True)
@model_destination_option
@click.option("--n-topics", default=10, show_default=True, metavar="N", help="Find this many topics.")
@click.option("--passes", default=10, show_default=True, metavar="N", help="Go over the text this many times.")
@seed_option
@click.option(
    "--top-words",
    type=click.IntRange(1),
    default=10,
    show_default=True,
    metavar="N",
    help="List this many terms for each topic.",
)
@term_options
@reading_options
@bulk_options
def topics(
    paths: tuple[str, ...],
    out: Path,
    n_topics: int,
    passes: int,
    seed: int,
    top_words: int,
    bulk: Bulk,
    **groups: Given,
) -> None:
    """Train an LDA topic model for --topic-model, and list its topics.

    PATHS are files, folders or patterns, all in one language. They need no labels.
    """
    from fastseg.methods.topics.corpus import read_part
    from fastseg.methods.topics.lda import Lda
    from fastseg.methods.topics.topic_model import KIND, TopicModel
    from fastseg.terms.recipe import TermRecipe

    lda = Lda(n_topics, seed, passes)
    job = functools.partial(read_part, TermRecipe.of(**groups["terms"]))
    check_model_destination(out, KIND)
    output = JointOutput(str(out), bulk, paths, groups["reading"])
    parts = bulk.values(job, paths, groups["reading"])
    model = TopicModel.from_parts(parts, lda, wanted_progress())
    output.write(model.archive().write)
    width = len(str(n_topics))
    for number, words in enumerate(model.top_words(top_words), 1):
        click.echo(inert(f"{number:>{width}}  {' '.join(words)}"))
