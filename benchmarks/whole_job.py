"""From file to chapters by processor time, against peers and an earlier release in the same run.

Usage: `python benchmarks/whole_job.py CORPORA [ROWS]... --release CHECKOUT`. It needs the `peers` group.
"""

import dataclasses
import html
import math
import tempfile
import warnings
from pathlib import Path

import click
import peers
import webvtt
from cpu_time import least_times, time_command, timer_in_child, timer_of
from titled_json import to_json

import fastseg

ROOT = Path(__file__).resolve().parents[1]
JAPANESE = {
    "Japanese conversations": ("talk_ja/dev", "talk_ja/test"),
    "Japanese committee minutes": ("shinagawa_ja/test",),
}
# Counted in UTF-8 bytes, Japanese and English are spoken at about the same rate.
BYTES_A_SECOND = 18
PAUSE_SECONDS = 0.25
# The utterances in a short dialogue and in a long one.
SHORT = 30
LONG = 500
MICROSECONDS = 1e6


@dataclasses.dataclass
class Setup:
    corpora: Path
    release: Path | None
    rounds: int
    draws_chart: bool

    def zoom_paths(self):
        return sorted((self.corpora / "zoom_vtt").glob("*.vtt"))

    def read(self, *folders):
        return [fastseg.read(path) for folder in folders for path in sorted((self.corpora / folder).glob("*.jsonl"))]

    def time(self, *jobs):
        return least_times(list(map(timer_of, jobs)), self.rounds)


def each(function, items):
    """A job that calls the function on every item."""

    def run():
        for item in items:
            function(item)

    return run


def peers_job(path):
    return peers.model2vec_textsplit([caption.text for caption in webvtt.read(path)])


def count_utterances(paths):
    return sum(len(fastseg.read(path)) for path in paths)


def saved_as_webvtt(transcript, folder):
    """As Zoom saves it: a numbered cue an utterance, with the name in its text."""

    def stamp(seconds):
        return f"{seconds // 3600:02.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60:06.3f}"

    cues = ["WEBVTT"]
    start = 0
    for index, text in enumerate(transcript.texts):
        speaker = transcript.speakers[index] if transcript.speakers else None
        label = f"{speaker}: " if speaker else ""
        end = start + 1 + len(text.encode()) // BYTES_A_SECOND
        cues.append(f"{index + 1}\n{stamp(start)} --> {stamp(end)}\n{label}{html.escape(text, quote=False)}")
        start = end + PAUSE_SECONDS
    path = folder / f"{Path(transcript.source).stem}.vtt"
    path.write_text("\n\n".join(cues) + "\n", "utf-8")
    return path


def print_row(what, ours, theirs, unit):
    print(f"| {what} | {ours:.2f} {unit} | {theirs:.2f} {unit} | {theirs / ours:.2f}x |", flush=True)


def print_rates(what, ours, theirs, n_utterances):
    print_row(what, MICROSECONDS * ours / n_utterances, MICROSECONDS * theirs / n_utterances, "µs")


def zoom_calls(setup):
    paths = setup.zoom_paths()
    n = count_utterances(paths)
    ours, reading, parsing = setup.time(each(to_json, paths), each(fastseg.read, paths), each(webvtt.read, paths))
    print_rates("Zoom calls, file to titled JSON, against webvtt-py only parsing", ours, parsing, n)
    print_rates("Reading them, against webvtt-py", reading, parsing, n)


def zoom_calls_against_release(setup):
    paths = setup.zoom_paths()
    script = [ROOT / "benchmarks" / "titled_json.py", *paths]
    # The release wakes BLAS threads that only spin, so it is at its best with one.
    release = {"PYTHONPATH": str(setup.release), "OPENBLAS_NUM_THREADS": "1"}
    with timer_in_child(script, {"PYTHONPATH": str(ROOT)}) as ours, timer_in_child(script, release) as theirs:
        times = least_times([ours, theirs], setup.rounds)
    what = "Zoom calls, file to titled JSON, against the release with one BLAS thread"
    print_rates(what, *times, count_utterances(paths))


def japanese_meetings(setup):
    for name, folders in JAPANESE.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = [saved_as_webvtt(meeting, Path(folder)) for meeting in setup.read(*folders)]
            times = setup.time(each(to_json, paths), each(webvtt.read, paths))
            print_rates(f"{name}, file to titled JSON, against webvtt-py only parsing", *times, count_utterances(paths))


def strings_to_boundaries(setup):
    texts = [fastseg.read(path).texts for path in setup.zoom_paths()]
    times = setup.time(each(fastseg.segment, texts), each(peers.model2vec_textsplit, texts))
    print_rates("Strings to boundaries, against model2vec and textsplit", *times, sum(map(len, texts)))


def peers_from_file(setup):
    paths = setup.zoom_paths()
    n = count_utterances(paths)
    ours, parsing, theirs = setup.time(each(to_json, paths), each(webvtt.read, paths), each(peers_job, paths))
    print_rates("Zoom calls, file to titled JSON, against webvtt-py, model2vec and textsplit", ours, theirs, n)
    if setup.draws_chart:
        seconds = {
            "fastseg: read, cut, title, JSON": ours / n,
            "webvtt-py: read only": parsing / n,
            "webvtt-py, model2vec, textsplit: read, cut": theirs / n,
        }
        draw_chart(seconds)


def short_dialogues(setup):
    """The same utterances in both lengths, so that only the cost of a transcript differs."""
    for name, folder in ("English", "dialseg711/test"), ("Japanese", "kyutech/test"):
        texts = [text for dialogue in setup.read(folder) for text in dialogue.texts]
        left_over = len(texts) % math.lcm(SHORT, LONG)
        texts = texts[: len(texts) - left_over]
        times = setup.time(segmenting_in_slices(texts, SHORT), segmenting_in_slices(texts, LONG))
        print_rates(f"`segment_many` on {SHORT} {name} utterances a dialogue, against {LONG}", *times, len(texts))


def segmenting_in_slices(texts, size):
    """A job that segments the texts as dialogues of that size."""
    dialogues = [fastseg.Transcript(texts[start : start + size]) for start in range(0, len(texts), size)]
    return lambda: list(fastseg.segment_many(dialogues, jobs=1))


def first_and_later_runs(setup):
    """The first run is timed only once, since it is long."""
    call = setup.zoom_paths()[0].resolve()
    with tempfile.TemporaryDirectory() as folder:
        ours = command_timer(ROOT, call, Path(folder, "ours"))
        theirs = command_timer(setup.release, call, Path(folder, "theirs"))
        print_row("The very first run, compiling, against the release", ours(), theirs(), "s")
        later = least_times([ours, theirs], setup.rounds)
        print_row("A later `fastseg segment` of one call, against the release", *later, "s")


def command_timer(checkout, call, folder):
    """A timer of `fastseg segment` as it is just after an install: with bytecode, but with no compiled kernel."""
    environment = {
        "PYTHONPATH": str(checkout),
        "PYTHONSAFEPATH": "1",  # Otherwise a checkout in the current folder would be imported.
        "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),
        "PYTHONDONTWRITEBYTECODE": "",
        "NUMBA_CACHE_DIR": str(folder / "kernels"),
    }
    time_command(["-m", "compileall", checkout / "fastseg", checkout / "fastseg" / "kernels"], environment)
    time_command(["-c", "import click, numba; numba.njit(lambda: 0)()"], environment)
    return lambda: time_command(["-m", "fastseg", "segment", call], environment)


def draw_chart(seconds):
    import matplotlib.pyplot as plt

    names = list(reversed(seconds))
    rates = [1 / seconds[name] for name in names]
    figure, axes = plt.subplots(figsize=(8, 1.7), layout="constrained")
    bars = axes.barh(names, rates, color=["#1f6feb" if name.startswith("fastseg") else "#9aa4b2" for name in names])
    axes.bar_label(bars, [f"{round(rate, -3):,.0f}" for rate in rates], padding=4)
    axes.set(xticks=[], xlim=(0, 1.15 * max(rates)))
    axes.set_title("Zoom utterances per second of processor time", loc="left")
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    figure.savefig(ROOT / "docs" / "images" / "speed.png", dpi=110)


ROWS = {
    "zoom": zoom_calls,
    "release": zoom_calls_against_release,
    "japanese": japanese_meetings,
    "strings": strings_to_boundaries,
    "start": first_and_later_runs,
    "peers": peers_from_file,
    "short": short_dialogues,
}
NEED_RELEASE = {"release", "start"}
FOLDER = click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpora", type=FOLDER)
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option("--release", type=FOLDER, help="A checkout to compare with. The rows `release` and `start` need it.")
@click.option("--rounds", type=click.IntRange(min=1), default=7, show_default=True, help="The best round counts.")
@click.option("--chart", is_flag=True, help="Redraw the README's chart from the row `peers`.")
def main(corpora, rows, release, rounds, chart):
    if not release and NEED_RELEASE.intersection(rows):
        raise click.UsageError("the rows `release` and `start` need --release")
    # Python would otherwise import the installed fastseg, which would then be compared with itself.
    if release and not (release / "fastseg" / "__init__.py").exists():
        raise click.UsageError(f"--release must name a checkout of fastseg, and {release} is none")
    possible = [name for name in ROWS if release or name not in NEED_RELEASE]
    setup = Setup(corpora, release, rounds, chart)
    warnings.simplefilter("ignore")
    print("| What (µs are for one utterance) | Ours | Theirs | Our speed |")
    print("|---|---|---|---|")
    for name in rows or possible:
        ROWS[name](setup)


if __name__ == "__main__":
    main()
