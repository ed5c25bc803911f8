"""The tables of docs/agenda.md: `python -m benchmarks.agenda CORPORA`. Choose on `--split dev`."""

import random
import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

import fastseg
from fastseg.picking.headings import DOUBTFUL_BELOW, ItemPath, walk
from training.agenda_cases import foreign_items, with_agenda
from training.agenda_meetings import Meeting, read_meeting

REAL_AGENDAS = ("ethereum_agenda", "wecg_agenda", "graphql_agenda", "httpwg_agenda", "kiryu_order_ja")
# None of these was fitted. Their agendas are the titles that people gave the chapters.
TITLED = ("ethereum", "datatalks", "axrp", "coderefinery", "3b1b")
CONFIDENCE_BANDS = (0, 0.6, DOUBTFUL_BELOW, 0.9, 1.01)
N_FOREIGN = 3

Change = Callable[[Meeting, Meeting, random.Random], Meeting]


class Placed(NamedTuple):
    """One heading from the agenda, with its characters of speech and those of them that belong under it."""

    confidence: float
    size: int
    size_belonging: int


class Figures(NamedTuple):
    """`right` is a share of the speech that is on some item, and `wrong` a share of all speech.

    `unlisted_placed` is a share of the speech that is on no item, and `absent_placed` of the items that have no speech.
    """

    right: float
    wrong: float
    unlisted_placed: float
    absent_placed: float
    headings: list[Placed]


def measure(meeting: Meeting) -> Figures:
    """Speech is right under its own item or a sub-item of that, and wrong under any but those and the items above."""
    path_of = {id(item): path for path, item in walk(meeting.agenda)}
    true_paths = [path_of.get(id(topic.item), ()) for topic in meeting.topics for _ in topic.talk]
    transcript = meeting.transcript()
    result = fastseg.segment(transcript, agenda=meeting.agenda)
    finest = [part for segment in result.segments for part in segment.children or [segment]]
    chapter_of = {part: segment for segment in result.segments for part in segment.children}

    right = 0
    wrong = 0
    unlisted = 0
    headings = []
    for segment in finest:
        heading = segment if segment.agenda_path else chapter_of.get(segment, segment)
        path = heading.agenda_path
        if not path:
            continue
        said = list(zip(true_paths[segment.start : segment.stop], map(len, segment.texts), strict=True))
        belonging = sum(size for true, size in said if _is_within(true, path))
        right += sum(size for true, size in said if true and _is_within(path, true))
        wrong += sum(size for true, size in said if not (true and (_is_within(path, true) or _is_within(true, path))))
        unlisted += sum(size for true, size in said if not true)
        headings.append(Placed(heading.agenda_confidence or 0, sum(size for _, size in said), belonging))

    on_items = sum(len(text) for text, true in zip(transcript.texts, true_paths, strict=True) if true)
    discussed = set(true_paths)
    absent = [one for one in result.agenda_items if not any(_is_within(true, one.path) for true in discussed)]
    in_all = sum(map(len, transcript.texts))
    return Figures(
        right=_share(right, on_items),
        wrong=_share(wrong, in_all),
        unlisted_placed=_share(unlisted, in_all - on_items),
        absent_placed=_share(sum(one.found for one in absent), len(absent)),
        headings=headings,
    )


def _share(part: int, whole: int) -> float:
    return part / whole if whole else np.nan


def _is_within(path: ItemPath, above: ItemPath) -> bool:
    return path[: len(above)] == above


def _shuffled(meeting: Meeting, other: Meeting, rng: random.Random) -> Meeting:
    return with_agenda(meeting, rng.sample(meeting.agenda, len(meeting.agenda)))


def _half_with_foreign(meeting: Meeting, other: Meeting, rng: random.Random) -> Meeting:
    return with_agenda(meeting, meeting.agenda[::2] + foreign_items(meeting, other)[-N_FOREIGN:])


def _one_day_of_three(meeting: Meeting, other: Meeting, rng: random.Random) -> Meeting:
    foreign = foreign_items(meeting, other)
    return with_agenda(meeting, foreign[::2] + meeting.agenda + foreign[1::2])


def _foreign(meeting: Meeting, other: Meeting, rng: random.Random) -> Meeting:
    return with_agenda(meeting, foreign_items(meeting, other))


CHANGES: dict[str, Change] = {
    "The chapters' own titles": lambda meeting, other, rng: meeting,
    "The same, shuffled": _shuffled,
    "Every other one, and three of another meeting": _half_with_foreign,
    "All, amid those of another meeting": _one_day_of_three,
    "Only another meeting's": _foreign,
}


def meetings_in(corpora: Path, corpus: str, split: str) -> list[Meeting]:
    return [read_meeting(path, corpus) for path in sorted((corpora / corpus / split).glob("*.jsonl"))]


def changed(corpora: Path, split: str, change: Change) -> Iterator[Meeting]:
    """The titled meetings, each changed with the help of the one before it in its corpus."""
    rng = random.Random(0)
    for corpus in TITLED:
        meetings = [meeting for meeting in meetings_in(corpora, corpus, split) if meeting.agenda]
        for other, meeting in pairwise([meetings[-1], *meetings]):
            made = change(meeting, other, rng)
            if made.agenda:
                yield made


def means(figures: list[Figures]) -> list[float]:
    """The means of the four shares."""
    with warnings.catch_warnings(action="ignore"):  # A column may have no value at all.
        return np.nanmean([one[:-1] for one in figures], axis=0).tolist()


def _row(name: str, values: list[float]) -> str:
    return f"| {name} | {' | '.join('' if np.isnan(value) else f'{value:.2f}' for value in values)} |"


@click.command()
@click.argument("corpora", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--split", default="test")
def main(corpora: Path, split: str) -> None:
    """Print the four shares of `Figures` for each set, and then the real agendas' calibration."""
    warnings.simplefilter("ignore", fastseg.FastsegWarning)
    headings = []
    for corpus in REAL_AGENDAS:
        figures = [measure(meeting) for meeting in meetings_in(corpora, corpus, split)]
        headings += [heading for one in figures for heading in one.headings]
        print(_row(corpus, means(figures)))
    for name, change in CHANGES.items():
        print(_row(name, means([measure(meeting) for meeting in changed(corpora, split, change)])))
    for low, high in pairwise(CONFIDENCE_BANDS):
        band = [heading for heading in headings if low <= heading.confidence < high]
        stated = np.mean([heading.confidence for heading in band])
        true = np.mean([heading.size_belonging / max(heading.size, 1) for heading in band])
        print(_row(f"{len(band)} headings from {low}", [stated, true]))


if __name__ == "__main__":
    main()
