"""`fastseg train`: fit the learned method to the user's labelled transcripts."""

from pathlib import Path

import click

from fastseg.cli.bulk import Bulk, bulk_options
from fastseg.cli.help import SectionedCommand
from fastseg.cli.joint_output import JointOutput
from fastseg.cli.options import Given
from fastseg.cli.reading import reading_options
from fastseg.cli.training import check_model_destination, model_destination_option, seed_option
from fastseg.writers.terminal import inert


@click.command(
    cls=SectionedCommand,
    examples=["fastseg train labelled/ --out ours.npz", "fastseg segment meeting.vtt --model ours.npz"],
)
@click.argument("paths", nargs=-1, required=True)
@model_destination_option
@seed_option
@reading_options
@bulk_options
def train(paths: tuple[str, ...], out: Path, seed: int, reading: Given, bulk: Bulk) -> None:
    """Fit the learned method to labelled transcripts, for --model.

    PATHS are files, folders or patterns with three or more transcripts, each with a `topic` column or with its
    chapters beside it in NAME.chapters.txt.
    """
    from fastseg.methods.learned import adapting
    from fastseg.methods.learned.files import KIND, archive_of

    check_model_destination(out, KIND)
    output = JointOutput(str(out), bulk, paths, reading)
    labelled = list(bulk.values(adapting.require_labels, paths, reading))
    model = adapting.train(labelled, seed)
    saved_path = output.write(archive_of(model).write)
    n_boundaries = sum(len(transcript.reference or ()) for transcript in labelled)
    click.echo(inert(f"{saved_path}: fitted to {n_boundaries:,} boundaries in {len(labelled):,} transcripts"))
