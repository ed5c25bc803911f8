"""Bulk figures: against an earlier checkout, workers, Dask, memory, sameness, short dialogues and start-up.

    python benchmarks/bulk.py --corpora FOLDER --only scaling --utterances 200
    python benchmarks/bulk.py --earlier CHECKOUT --corpora FOLDER --only earlier --only share --only dialogues

Without real corpora, the text is synthetic. Commands are timed whole, and workers by the clock, so leave the machine
idle. A missed target gives status 1.
"""

import argparse
import contextlib
import hashlib
import itertools
import math
import os
import platform
import random
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

import fastseg
from fastseg import synthetic
from fastseg.methods.names import DEFAULT_METHOD

CHECKOUT = Path(__file__).resolve().parents[1]
LANGUAGES = ("en", "ja")
# The utterances in a short dialogue and in a long one.
SHORT = 30
LONG = 500
ROUNDS = 5
WARM_UP_FILES = 20  # A first run on these compiles the kernels, which is not to be timed.
FEW_FILES = 50  # A run on these is nearly all start-up.
SECONDS_BETWEEN_LOOKS = 0.05
LOOKS_BETWEEN_LISTINGS = 20  # Listing a process's children is slow, so it is not done at every look.

# The names of the figures that missed their targets.
missed = []


class Costs(NamedTuple):
    """What a command took. "Own" leaves its workers out, and the bytes are the largest resident size."""

    seconds: float
    own_cpu_seconds: float
    all_cpu_seconds: float
    own_bytes: int
    all_bytes: int


class Run(NamedTuple):
    """The fields of Costs, and the size and a digest of the files that the command wrote."""

    seconds: float
    own_cpu_seconds: float
    all_cpu_seconds: float
    own_bytes: int
    all_bytes: int
    output_bytes: int
    digest: str


def show(what, figure, target="", met=True):
    outcome = "met" if met else "MISSED"
    verdict = f"  {target}: {outcome}" if target else ""
    print(f"  {what:<52}{figure:>30}{verdict}", flush=True)
    if not met:
        missed.append(what)


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


def write_corpus(folder, meetings):
    """WebVTT files, all in one folder, which is the worst case for memory."""

    def stamp(seconds):
        minutes, seconds = divmod(seconds, 60)
        return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"

    Path(folder).mkdir(parents=True)
    for number, meeting in enumerate(meetings):
        cues = zip(meeting.starts, meeting.ends, meeting.speakers, meeting.texts, strict=True)
        text = "".join(f"\n{stamp(start)} --> {stamp(end)}\n<v {who}>{said}</v>\n" for start, end, who, said in cues)
        Path(folder, f"{number:06}.vtt").write_text(f"WEBVTT\n{text}", "utf-8")


def segment_command(method, *arguments):
    return [sys.executable, "-m", "fastseg", "segment", "--method", method, *map(str, arguments)]


def watched(command, checkout=CHECKOUT):
    """Run the command, looking at its memory all the while, and return its Costs."""
    own_bytes = 0
    all_bytes = 0
    start = time.perf_counter()
    process = psutil.Popen(command, env=os.environ | {"PYTHONPATH": str(checkout)}, stdout=subprocess.DEVNULL)
    children = []
    looks = itertools.count()
    # A process that has ended is a zombie until it is waited for, and its CPU time can still be read.
    while process.status() != psutil.STATUS_ZOMBIE:
        with contextlib.suppress(psutil.NoSuchProcess):
            if next(looks) % LOOKS_BETWEEN_LISTINGS == 0:
                children = process.children()
            own = process.memory_info().rss
            own_bytes = max(own_bytes, own)
            all_bytes = max(all_bytes, own + sum(child.memory_info().rss for child in children))
        time.sleep(SECONDS_BETWEEN_LOOKS)
    own_cpu = cpu_seconds(process)
    times = process.cpu_times()
    all_cpu = own_cpu + times.children_user + times.children_system
    costs = Costs(time.perf_counter() - start, own_cpu, all_cpu, own_bytes, all_bytes)
    if status := process.wait():
        sys.exit(f"{' '.join(command[:8])} ended with status {status}")
    return costs


def run(method, *arguments, checkout=CHECKOUT):
    """Run the command into a new folder."""
    costs = watched(segment_command(method, *arguments, "--quiet", "--format", "json", "--out", "out"), checkout)
    digest = hashlib.sha256()
    output_bytes = 0
    for path in sorted(Path("out").rglob("*.json")):
        content = path.read_bytes()
        digest.update(bytes(path) + content)
        output_bytes += len(content)
    shutil.rmtree("out")
    return Run(*costs, output_bytes, digest.hexdigest())


def write_meetings(folder, count, language, options):
    """Copies of real Zoom calls where there are any in that language, and otherwise synthetic meetings."""
    if language == "en" and options.corpora:
        Path(folder).mkdir()
        calls = itertools.cycle(sorted((options.corpora / "zoom_vtt").rglob("*.vtt")))
        for number, call in zip(range(count), calls, strict=False):
            shutil.copyfile(call, Path(folder, f"{number:06}.vtt"))
        return f"{count:,} copies of Zoom calls"
    write_corpus(folder, synthetic.corpus(count, options.utterances, language, options.seed))
    return f"{count:,} synthetic meetings of {options.utterances} utterances, {language}"


def earlier(options):
    if not options.earlier:
        return
    print(f"\nFiles a CPU second with one worker and --out, start-up included, against {options.earlier}")
    for language in LANGUAGES:
        count = options.meetings // 10
        what = write_meetings("corpus", count, language, options)
        rates = []
        for checkout in (CHECKOUT, options.earlier):
            run(options.method, *sorted(Path("corpus").iterdir())[:WARM_UP_FILES], "--jobs", 1, checkout=checkout)
            rates.append(count / run(options.method, "corpus", "--jobs", 1, checkout=checkout).own_cpu_seconds)
        now, before = rates
        show(what, f"{now:.0f} / {before:.0f} = {now / before:.2f}x", "at least 2.5x", now >= 2.5 * before)
        shutil.rmtree("corpus")


def share(options):
    print("\nThe command's own CPU time for one more file, with two workers: listing, receiving, writing and recording")
    count = options.meetings // 2
    write_corpus("corpus", synthetic.corpus(count, 200, "en", options.seed))
    Path("few").mkdir()
    for path in sorted(Path("corpus").iterdir())[:FEW_FILES]:
        shutil.copy(path, "few")
    few = min(run(options.method, "few", "--jobs", 2).own_cpu_seconds for _ in range(3))
    many = run(options.method, "corpus", "--jobs", 2).own_cpu_seconds
    milliseconds = 1000 * (many - few) / (count - FEW_FILES)
    show(f"{count:,} meetings of 200 utterances", f"{milliseconds:.3f} ms", "under 0.2 ms", milliseconds < 0.2)
    shutil.rmtree("corpus")


def workers(options, language):
    sys.path.insert(0, str(CHECKOUT))
    from tests.bulk.cluster import cluster

    count = options.meetings
    method = options.method
    what = write_meetings(language, count, language, options)
    files = sorted(Path(language).iterdir())
    run(method, *files[:WARM_UP_FILES], "--jobs", 2)
    one = run(method, language, "--jobs", 1)
    two = run(method, language, "--jobs", 2)
    with tempfile.TemporaryDirectory() as folder, cluster(Path(folder)) as (client, _):
        scheduler = psutil.Process(client.run_on_scheduler(os.getpid))
        before = cpu_seconds(scheduler)
        dask = run(method, language, "--scheduler", client.scheduler.address)
        scheduler_cpu = cpu_seconds(scheduler) - before
    random.Random(options.seed).shuffle(files)
    shuffled = run(method, *files, "--jobs", 3)

    print(f"\n{what}, from WebVTT to JSON files")
    for name, each in {"one worker": one, "two workers": two, "Dask, two workers": dask}.items():
        show(name, f"{each.seconds:.1f} s, {count / each.seconds:,.0f} files/s")
    speedup = one.seconds / two.seconds
    kept = two.seconds / dask.seconds
    show("two workers against one", f"{speedup:.2f}x", "at least 1.7x", speedup >= 1.7)
    # On a busy machine the clock says little, but this still does.
    show("the most that their processor time allows", f"{2 * one.all_cpu_seconds / two.all_cpu_seconds:.2f}x")
    show("Dask against two workers", f"{kept:.0%}", "at least 80%", kept >= 0.8)
    different = len({each.digest for each in (one, two, dask, shuffled)})
    show("distinct results of 1, 2, 3 shuffled, and Dask", str(different), "exactly 1", different == 1)
    show("a file's whole cost, on one core", f"{1000 * one.seconds / count:.2f} ms")
    show("of which in the command's own process, on Dask", f"{1000 * dask.own_cpu_seconds / count:.2f} ms")
    show("a file's cost to the Dask scheduler", f"{1000 * scheduler_cpu / count:.2f} ms")
    input_bytes = sum(file.stat().st_size for file in files)
    show("a file's size, in and out", f"{input_bytes / count / 1e3:.0f} kB, {one.output_bytes / count / 1e3:.0f} kB")
    shutil.rmtree(language)


def memory(options):
    print(f"\nPeak memory with two workers, on files of {SHORT} utterances")
    runs = []
    for count in (options.files // 10, options.files):
        write_corpus("corpus", synthetic.corpus(count, SHORT, "en", options.seed))
        each = run(options.method, "corpus", "--jobs", 2)
        runs.append(each)
        show(
            f"{count:,} files: all processes, the command's own", f"{each.all_bytes >> 20}, {each.own_bytes >> 20} MiB"
        )
        shutil.rmtree("corpus")
    few, many = runs
    growths = {"all processes": many.all_bytes / few.all_bytes, "the command's own": many.own_bytes / few.own_bytes}
    for name, growth in growths.items():
        show(f"growth, {name}", f"{growth - 1:+.1%}", "under 20%", growth < 1.2)


def real(options, *corpora):
    return [fastseg.read(path) for name in corpora for path in sorted((options.corpora / name).rglob("*.jsonl"))]


def cut_up(transcripts, length, utterances):
    """Slices of that length, with about that many utterances in all."""
    slices = (each[stop - length : stop] for each in transcripts for stop in range(length, len(each) + 1, length))
    return list(itertools.islice(slices, max(utterances // length, 1)))


def dialogue_pairs(options):
    """Each comparison's name, its short dialogues and its long ones."""
    utterances = options.dialogues * SHORT
    for language in LANGUAGES:
        long = list(synthetic.corpus(max(utterances // LONG, 1), LONG, language, options.seed))
        yield f"synthetic, {language}", cut_up(long, SHORT, utterances), long
    if options.corpora:
        long = cut_up(real(options, "ami"), LONG, utterances)
        yield "AMI, cut to both lengths", cut_up(long, SHORT, utterances), long
        yield "DialSeg711's dialogues, against AMI", real(options, "dialseg711"), long
        long = cut_up(real(options, "kyutech", "ami_ja"), LONG, utterances)
        yield "Japanese meetings, cut to both lengths", cut_up(long, SHORT, utterances), long


def dialogues(options):
    def rate(corpus):
        start = time.process_time()
        for _ in fastseg.segment_many(corpus, options.method, jobs=1):
            pass
        return sum(map(len, corpus)) / (time.process_time() - start)

    print(f"\nsegment_many on one core: utterances a CPU second in dialogues of {SHORT}, against those of {LONG}")
    for name, short_dialogues, long_dialogues in dialogue_pairs(options):
        short = 0
        long = 0
        for _ in range(ROUNDS):
            short = max(short, rate(short_dialogues))
            long = max(long, rate(long_dialogues))
        show(name, f"{short:,.0f} / {long:,.0f} = {short / long:.0%}", "at least 70%", short >= 0.7 * long)


def start_up(options):
    print('\nOne meeting, whole process, against `python -c "import numba"`')
    for language in LANGUAGES:
        folder = f"one-{language}"
        write_corpus(folder, [synthetic.dialogue(LONG, language, options.seed)])
        ours = math.inf
        numba = math.inf
        for _ in range(ROUNDS):
            ours = min(ours, watched(segment_command(options.method, folder)).own_cpu_seconds)
            numba = min(numba, watched([sys.executable, "-c", "import numba"]).own_cpu_seconds)
        figure = f"{ours:.2f} / {numba:.2f} = {ours / numba:.2f}x"
        show(f"{language}, CPU seconds", figure, "at most 3x", ours <= 3 * numba)


def scaling(options):
    for language in LANGUAGES:
        workers(options, language)


def main():
    parts = {part.__name__.replace("_", "-"): part for part in (earlier, share, scaling, memory, dialogues, start_up)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--earlier", type=os.path.abspath, metavar="CHECKOUT", help="of the commit to compare with")
    parser.add_argument("--corpora", type=lambda name: Path(name).resolve(), default=os.environ.get("FASTSEG_CORPORA"))
    parser.add_argument("--meetings", type=int, default=10_000, help="files a language for scaling; fewer elsewhere")
    parser.add_argument("--utterances", type=int, default=LONG, help="in each of those meetings")
    parser.add_argument("--files", type=int, default=100_000, help="for memory, which is compared with a tenth")
    parser.add_argument("--dialogues", type=int, default=1000, help="short ones, for segment_many")
    parser.add_argument("--method", default=DEFAULT_METHOD)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(2**31))
    parser.add_argument("--only", choices=parts, action="append")
    options = parser.parse_args()
    print(f"{options.method}, seed {options.seed}, {os.cpu_count()} cores, {platform.platform()}")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # An installed package has its bytecode, which a checkout may be kept from writing.
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=os.path.join(folder, "bytecode"))
        for name in options.only or parts:
            parts[name](options)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
