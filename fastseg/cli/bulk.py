"""What the commands that take many files share: --jobs, --scheduler, progress, failures and the exit status.

    @click.argument("paths", nargs=-1, required=True)
    @reading_options
    @bulk_options
    def count(paths, reading, bulk: Bulk):
        print(sum(bulk.values(len, paths, reading)))

Each failure is listed as it happens. After the command returns comes the summary, and status 1 if any failed.
"""

import contextlib
import functools
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from typing import BinaryIO

import click

from fastseg.cli.help import Section, SectionedOption
from fastseg.cli.messages import say
from fastseg.cli.options import Command
from fastseg.cli.progress import Progress
from fastseg.errors import FastsegError
from fastseg.glossary.glossary import Changes, without_file_of
from fastseg.readers.read import SUFFIXES
from fastseg.workers.inputs import STANDARD_INPUT, find_inputs
from fastseg.workers.run import MAX_JOBS, Done, run_each
from fastseg.workers.task import Job, ReadingOptions, Value, name_of

# A shell reports a process that a signal ended as this plus the signal's number.
_SIGNAL_STATUS_BASE = 128
_MOST_PATHS_IN_MESSAGE = 3

# An input as the command finds it: a path, or standard input.
Input = str | BinaryIO


class Bulk:
    """Runs a command's jobs over its inputs, shows the progress, and counts what failed.

    `incomplete` holds the path of each input that failed, wholly or in part, and `on_complete` is told that of each
    other. Closing `resources` stops every worker.
    """

    def __init__(self, jobs: int | None, scheduler: str | None, quiet: bool) -> None:
        self._jobs = jobs
        self._scheduler = scheduler
        self.quiet = quiet
        self._began = time.monotonic()
        self._failure_hashes: set[int] = set()
        self._n_done = 0
        self._n_skipped = 0
        self._changes: Changes | None = None  # None where no glossary is used.
        self._n_inputs: dict[tuple[str, ...], int] = {}  # by the paths that stand for them
        self.incomplete: set[str] = set()
        self.on_complete: Callable[[str], object] = lambda _: None
        self.resources = contextlib.ExitStack()

    def find(self, paths: Sequence[str], reading: ReadingOptions) -> Iterator[str]:
        """The files that the paths stand for. They are counted on the way, so that `run` need not do that again."""
        count = 0
        for path in without_file_of(reading.get("glossary"), find_inputs(paths)):
            count += 1
            yield path
        self._n_inputs[tuple(paths)] = count

    def values(self, job: Job[Value], paths: Sequence[str], reading: ReadingOptions) -> Iterator[Value]:
        """The job's value for each transcript that does not fail, in order."""
        for done in self.run(job, paths, reading):
            yield from done.values

    def run(
        self,
        job: Job[Value],
        paths: Sequence[str],
        reading: ReadingOptions,
        *,
        is_up_to_date: Callable[[Input], bool] = lambda _: False,
        save: Callable[[Done[Value]], Done[Value]] = lambda done: done,
        ordered: bool = True,
    ) -> Iterator[Done[Value]]:
        """Each input with its results, except those that are up to date.

        `save` sees each input before it is counted, and may turn a result that it cannot write into a failure.
        """
        progress = Progress(self._count_inputs(paths, reading), self.quiet)
        self._changes = None if reading.get("glossary") is None else Changes()
        self._n_done = 0  # A command may pass over its inputs more than once.
        inputs = run_each(
            job,
            self._inputs_to_do(self.find(paths, reading), is_up_to_date, progress),
            jobs=self._jobs,
            executor=self._executor,
            reading=reading,
            ordered=ordered,
            remaining=progress.remaining,
        )
        self.resources.callback(progress.close)
        self.resources.callback(inputs.close)
        for done in map(save, inputs):
            self._count(done)
            progress.advance()
            yield done
        progress.close()

    def finish(self) -> None:
        """Sum up, unless there was just one transcript, and exit with status 1 if anything failed."""
        n_failed = len(self._failure_hashes)
        if self._changes is not None and self._n_done and not self.quiet:
            say(self._changes.in_words())
        is_worth_summary = self._n_skipped > 0 or self._n_done + n_failed > 1
        if is_worth_summary and not self.quiet:
            skipped = f"{self._n_skipped:,} skipped as up to date, " if self._n_skipped else ""
            seconds = time.monotonic() - self._began
            say(f"{self._n_done:,} done, {skipped}{n_failed:,} failed, in {seconds:.1f} s")
        if n_failed:
            sys.exit(1)

    @functools.cached_property
    def _executor(self) -> Executor | None:
        """The executor of --scheduler's cluster, or None if we are to start our own workers."""
        if self._scheduler is None:
            return None
        from fastseg.workers.cluster import connected

        return self.resources.enter_context(connected(self._scheduler))

    def _count_inputs(self, paths: Sequence[str], reading: ReadingOptions) -> int:
        """How many files the paths stand for. It is an error if there are none."""
        count = self._n_inputs.get(tuple(paths)) or sum(1 for _ in self.find(paths, reading))
        if count == 0:
            names = ", ".join(paths[:_MOST_PATHS_IN_MESSAGE])
            suffixes = " ".join(sorted(SUFFIXES))
            raise FastsegError(f"no transcripts in {names}: a folder is searched for {suffixes}")
        return count

    def _inputs_to_do(
        self, paths: Iterator[str], is_up_to_date: Callable[[Input], bool], progress: Progress
    ) -> Iterator[Input]:
        for path in paths:
            source = sys.stdin.buffer if path == STANDARD_INPUT else path
            if is_up_to_date(source):
                self._n_skipped += 1
                progress.skip()
            else:
                yield source

    def _count(self, done: Done[Value]) -> None:
        if self._changes is not None:
            self._changes = self._changes.plus(done.changes)
        has_failure = False
        for result in done.results:
            if isinstance(result, FastsegError):
                has_failure = True
                self._report_failure(result)
            else:
                self._n_done += 1
        if has_failure or done.is_provisional:
            self.incomplete.add(name_of(done.source))
        else:
            self.on_complete(name_of(done.source))

    def _report_failure(self, error: FastsegError) -> None:
        """Show and count a failure, unless an earlier pass over the inputs has already."""
        failure_hash = hash(str(error))
        if failure_hash not in self._failure_hashes:
            self._failure_hashes.add(failure_hash)
            say(f"error: {error}")


def bulk_options(command: Command) -> Command:
    """Add --jobs, --scheduler and --quiet, and pass the command a `bulk` to run its jobs with."""
    option = functools.partial(click.option, cls=SectionedOption, section=Section.MANY_FILES)

    @option(
        "--jobs",
        "-j",
        type=click.IntRange(1, MAX_JOBS),
        metavar="N",
        help="Use this many worker processes.  [default: one for each core, if there is enough work]",
    )
    @option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address, such as tcp://host:8786.")
    @option("--quiet", "-q", is_flag=True, help="Show no progress and no summary.")
    @functools.wraps(command)
    def with_bulk(jobs: int | None, scheduler: str | None, quiet: bool, **arguments: object) -> None:
        bulk = Bulk(jobs, scheduler, quiet)
        with _stopping_cleanly(), bulk.resources:
            command(**arguments, bulk=bulk)
        sys.stdout.flush()
        bulk.finish()

    return with_bulk


@contextlib.contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Make Ctrl-C and SIGTERM exit through an exception, so that workers are stopped and partial files removed."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():  # No other thread may set a handler.
            handler_before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(_SIGNAL_STATUS_BASE + number))
            stack.callback(signal.signal, signal.SIGTERM, handler_before)
        try:
            yield
        except KeyboardInterrupt:
            say("interrupted")
            sys.exit(_SIGNAL_STATUS_BASE + signal.SIGINT)
