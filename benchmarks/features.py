"""What each feature costs in processor time: through the function, through the command, and in bulk.

Usage: `python benchmarks/features.py CORPORA [FEATURES]...`. The meetings are real ones with real agendas, saved as
WebVTT. The command is timed on one meeting from start to exit. Bulk is what each further utterance costs with `--out`.
"""

import dataclasses
import shutil
import tempfile
import warnings
from pathlib import Path

import click
from cpu_time import least_times, time_command, timer_of
from whole_job import FOLDER, MICROSECONDS, ROOT, count_utterances, each, saved_as_webvtt

import fastseg
from fastseg.live.utterance import utterances_of
from fastseg.writers.formats import format_named

MEETINGS = {"English": "ethereum_agenda/dev", "Japanese": "kiryu_order_ja/dev"}
N_TERMS = 1000
UTTERANCES_A_REPLACEMENT = 6
# Bulk goes over so many copies of each meeting, so that starting the command hardly counts.
N_COPIES = 10
LIVE_IDLE_SECONDS = 0.1


@dataclasses.dataclass(frozen=True)
class Feature:
    format_name: str = "json"
    is_brief: bool = False
    has_agenda: bool = False
    has_glossary: bool = False
    is_live: bool = False


FEATURES = {
    "csv": Feature("csv"),  # It has one title a chapter, where JSON also has the other titles.
    "json": Feature(),
    "agenda": Feature(has_agenda=True),
    "glossary": Feature(has_glossary=True),
    "minutes": Feature("markdown"),
    "brief": Feature("markdown", is_brief=True),
    "brief-docx": Feature("docx", is_brief=True),
    "live": Feature("jsonl", is_live=True),
}


def write_glossary(transcripts, path):
    """A glossary of N_TERMS terms. Some are spelled as keywords of these meetings, and the rest never match."""
    speech = "\n".join(text for transcript in transcripts for text in transcript.texts).lower()
    segments = [segment for transcript in transcripts for segment in fastseg.segment(transcript).segments]
    keywords = dict.fromkeys(keyword.lower() for segment in segments for keyword in segment.keywords)
    n_wanted = sum(map(len, transcripts)) // UTTERANCES_A_REPLACEMENT
    spellings = []
    for keyword in filter(str.isalpha, keywords):
        if n_wanted > 0 and len(spellings) < N_TERMS:
            spellings.append(keyword)
            n_wanted -= speech.count(keyword)
    spellings += [f"unheard{number}" for number in range(N_TERMS - len(spellings))]
    path.write_text("".join(f"Term{number}: {spelling}\n" for number, spelling in enumerate(spellings)), "utf-8")
    return path


def agenda_of(path):
    return path.with_suffix(".agenda.md")


def function_job(feature, paths, glossary_path):
    if feature.is_live:
        return each(follow, [list(utterances_of(fastseg.read(path))) for path in paths])
    glossary = fastseg.Glossary.read(glossary_path) if feature.has_glossary else None
    chosen = format_named(feature.format_name, feature.is_brief)

    def job(path):
        agenda = agenda_of(path) if feature.has_agenda else None
        chosen.encoded(fastseg.segment(path, agenda=agenda, glossary=glossary))

    return each(job, paths)


def follow(utterances):
    live = fastseg.Live()
    segments = [segment for utterance in utterances for segment in live.add(*utterance)]
    return [segment.title for segment in (*segments, *live.close())]


def command_timer(feature, source, glossary_path, out):
    """A timer of the command on a file or a folder. It finds an agenda beside a transcript by itself."""
    arguments = ["live", source, "--idle", LIVE_IDLE_SECONDS]
    if not feature.is_live:
        arguments = ["segment", source, "--out", out, "--jobs", 1]
    arguments += ["--format", feature.format_name]
    if feature.is_brief:
        arguments.append("--brief")
    if feature.has_glossary:
        arguments += ["--glossary", glossary_path]

    def timer():
        shutil.rmtree(out, ignore_errors=True)
        return time_command(["-m", "fastseg", *arguments], {"PYTHONPATH": str(ROOT), "PYTHONSAFEPATH": "1"})

    return timer


def write_copies(paths, folder, with_agendas):
    """Copy each meeting N_COPIES times into a new folder, and return the first copy."""
    folder.mkdir()
    for number, path in enumerate(paths * N_COPIES):
        shutil.copy(path, folder / f"{number}.vtt")
        if with_agendas:
            shutil.copy(agenda_of(path), folder / f"{number}.agenda.md")
    return folder / "0.vtt"


def figures(feature, paths, glossary, rounds):
    """The cells of one row: µs through the function, seconds through the command, and µs in bulk."""
    n = count_utterances(paths)
    with tempfile.TemporaryDirectory() as scratch:
        copies = Path(scratch, "copies")
        out = Path(scratch, "out")
        first = write_copies(paths, copies, feature.has_agenda)
        timers = [timer_of(function_job(feature, paths, glossary)), command_timer(feature, first, glossary, out)]
        if not feature.is_live:
            timers.append(command_timer(feature, copies, glossary, out))
        function, command, *bulk = least_times(timers, rounds)
    n_further = N_COPIES * n - count_utterances(paths[:1])
    in_bulk = f"{MICROSECONDS * (bulk[0] - command) / n_further:.1f}" if bulk else "–"
    return f"{MICROSECONDS * function / n:.1f} | {command:.2f} | {in_bulk}"


@click.command(help=__doc__)
@click.argument("corpora", type=FOLDER)
@click.argument("features", nargs=-1, type=click.Choice(list(FEATURES)))
@click.option("--rounds", type=click.IntRange(min=2), default=3, show_default=True, help="The best round counts.")
def main(corpora, features, rounds):
    warnings.simplefilter("ignore")
    print("| Feature | Function, µs an utterance | Command, s | Bulk, µs an utterance |")
    print("|---|---|---|---|")
    for language, corpus in MEETINGS.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = []
            for source in sorted((corpora / corpus).glob("*.jsonl")):
                paths.append(saved_as_webvtt(fastseg.read(source), Path(folder)))
                shutil.copy(agenda_of(source), folder)
            glossary = write_glossary(list(map(fastseg.read, paths)), Path(folder, "glossary.txt"))
            for name in features or FEATURES:
                print(f"| {name}, {language} | {figures(FEATURES[name], paths, glossary, rounds)} |", flush=True)


if __name__ == "__main__":
    main()
