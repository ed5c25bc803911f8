"""Processor time and memory of each feature at ten times the input: `python benchmarks/growth.py [UTTERANCES]`.

A feature that takes more than 12 times either gives status 1. Features may be named after the number, as in "live".
"""

import functools
import secrets
import sys
import tempfile
import time
import tracemalloc
import warnings
from pathlib import Path

import click
from cpu_time import least_times
from features import follow, write_glossary
from whole_job import saved_as_webvtt

import fastseg
from fastseg.live.utterance import utterances_of
from fastseg.synthetic import dialogue
from fastseg.writers.formats import FORMATS, format_named

MOST_GROWTH = 12
ROUNDS = 5
# Only the larger input has more chapters than a description holds, so only there are they joined, again and again.
EXCUSED = "write youtube"


def count_words(text):
    return len(text.split())


def features(talk, folder):
    """Each feature as a function, with titles and JSON where it has them."""
    talk.source = f"{len(talk)}.vtt"
    path = saved_as_webvtt(talk, folder)
    listed = folder / f"{len(talk)}.txt"
    result = fastseg.segment(talk)
    result.save(listed, "chapters")
    agenda = [segment.title for segment in result.segments[:20]]
    chunks = {"max_tokens": 200, "count_tokens": count_words, "speaker_labels": True, "header": True, "overlap": 2}
    glossary = fastseg.Glossary.read(write_glossary([talk], folder / f"{len(talk)}.glossary.txt"))
    utterances = list(utterances_of(talk))
    briefs = {f"brief {name}": format_named(name, brief=True) for name in ("markdown", "docx")}
    formats = FORMATS | briefs
    options = {
        "default": {},
        "agenda": {"agenda": agenda},
        "outline": {"levels": 2},
        "target_seconds": {"target_seconds": 300},
        "token limit, labels, header, overlap": chunks,
        "corrections": {"chapters": listed},
        "glossary": {"glossary": glossary},
    }
    return {
        "file to JSON": lambda: fastseg.segment(path).render("json"),
        **{name: lambda given=given: fastseg.segment(talk, **given).render("json") for name, given in options.items()},
        "split": lambda: fastseg.split("\n".join(talk.texts), max_chars=1000),
        "suggesting spellings": lambda: glossary.suggest(talk),
        "live": lambda: follow(utterances),
        **{f"write {name}": lambda format=format: format.encoded(result) for name, format in formats.items()},
    }


def seconds_of(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def peak_bytes(function):
    """The most that Python, NumPy and the kernels ask for."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@click.command(help=__doc__)
@click.argument("utterances", default=5000)
@click.argument("names", nargs=-1)
def main(utterances, names):
    warnings.simplefilter("ignore")
    seed = secrets.randbelow(2**31)
    print(f"| Seed {seed} | µs an utterance at {utterances:,} | Time at ten times that | Memory |")
    highest_growth = 0
    for language in "en", "ja":
        with tempfile.TemporaryDirectory() as folder:
            small = features(dialogue(utterances, language, seed), Path(folder))
            large = features(dialogue(10 * utterances, language, seed), Path(folder))
            for name in names or small:
                timers = [functools.partial(seconds_of, sized[name]) for sized in (small, large)]
                seconds, more_seconds = least_times(timers, ROUNDS)
                growths = more_seconds / seconds, peak_bytes(large[name]) / peak_bytes(small[name])
                if name != EXCUSED:
                    highest_growth = max(highest_growth, *growths)
                ratios = " | ".join(f"{growth:.1f}x" for growth in growths)
                print(f"| {name}, {language} | {1e6 * seconds / utterances:.1f} | {ratios} |", flush=True)
    sys.exit(highest_growth > MOST_GROWTH)


if __name__ == "__main__":
    main()
