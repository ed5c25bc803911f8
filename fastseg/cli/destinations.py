"""Where `fastseg segment` puts its results: one table, a folder, or standard output."""

import contextlib
import functools
import itertools
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from fastseg.bulk.rendering import PARQUET, TABLES, Rendered, Rendering, write_joined
from fastseg.cli.bulk import Bulk
from fastseg.cli.files import named_files
from fastseg.cli.joint_output import JointOutput
from fastseg.cli.messages import clear_line
from fastseg.cli.output import standard_output
from fastseg.errors import FastsegError, ParameterError
from fastseg.workers.inputs import common_folder, names_several_inputs
from fastseg.workers.own_files import is_table, opening_of
from fastseg.workers.task import ReadingOptions
from fastseg.writers.formats import FORMATS, check_has_brief, default_format


def checked_format(format_name: str | None, brief: bool, out: str | None, table: str | None) -> str:
    """The format to write, once --out or --table is known to name a place where nothing would be lost."""
    if table is not None:
        if out is not None:
            raise ParameterError("give --out or --table, not both")
        format_name = format_name or Path(table).suffix.removeprefix(".").lower()
        _check_table(table, format_name)
    elif out is not None:
        _check_folder(out, format_name)
    if format_name is None:
        return default_format(brief)
    if brief:
        check_has_brief(format_name)
    return format_name


def _check_table(table: str, format_name: str) -> None:
    if format_name not in TABLES:
        raise ParameterError(f"--table takes a name that ends in .jsonl, .csv or .parquet, or that --format: {table}")
    if os.path.exists(table) and not os.path.isfile(table):
        raise ParameterError(f"--table takes a file, unlike {table}")
    try:
        may_be_replaced = _is_absent_or_our_table(table, format_name)
    except OSError as error:
        raise FastsegError(f"cannot tell whether {table} is a table of fastseg's: {error.strerror or error}") from None
    if not may_be_replaced:
        raise ParameterError(
            f"--table {table} would replace a file that is not a table of fastseg's; give another name"
        )


def _is_absent_or_our_table(path: str, format_name: str) -> bool:
    if not os.path.exists(path) or os.path.getsize(path) == 0 or is_table(opening_of(path)):
        return True
    if format_name != PARQUET:
        return False
    from fastseg.bulk.parquet import is_our_parquet

    return is_our_parquet(path)


def _check_folder(out: str, format_name: str | None) -> None:
    if format_name == PARQUET:
        raise ParameterError("Parquet is one table for all the inputs: use --table FILE.parquet in place of --out")
    if os.path.isdir(out):
        return
    # Someone who types `--out minutes.docx` expects a file, and not a folder of that name.
    result_suffixes = (f".{PARQUET}", *(format.suffix for format in FORMATS.values()))
    if not out or os.path.exists(out) or out.lower().endswith(result_suffixes):
        raise ParameterError(f"--out takes a folder, unlike {out!r}; for one file, use --table or redirect the output")


def write_table(bulk: Bulk, job: Rendering, paths: Sequence[str], reading: ReadingOptions, table: str) -> None:
    """Write one file, which appears once it is whole. If every input fails, an earlier file stays as it is."""
    output = JointOutput(table, bulk, paths, reading)
    results = bulk.values(job, paths, reading)
    first = next(results, None)
    if first is not None:
        all_results = itertools.chain([first], results)
        output.write(functools.partial(write_joined, all_results, job.format_name))


def write_folder(
    bulk: Bulk, job: Rendering, paths: Sequence[str], reading: ReadingOptions, out: str, settings: Mapping[str, object]
) -> None:
    """Write a file for each transcript, except those that are up to date.

    `settings` holds everything but the input that bears on a result, as `fingerprint` takes it.
    """
    from fastseg.bulk.folder import OutputFolder

    folder = OutputFolder(out, common_folder(paths), job.format_name, settings, named_files(), job.asks_programs)
    with contextlib.closing(folder):
        for _ in bulk.run(job, paths, reading, is_up_to_date=folder.is_up_to_date, save=folder.save, ordered=False):
            pass  # `folder.save` has written it.


def print_results(bulk: Bulk, job: Rendering, paths: Sequence[str], reading: ReadingOptions) -> None:
    """Write the results to standard output, one after another."""
    format_name = job.format_name
    is_terminal = sys.stdout.isatty()
    if is_terminal:
        _check_is_text(format_name)
    if names_several_inputs(paths, reading.get("glossary")):
        _check_holds_several(format_name)

    def results() -> Iterator[Rendered]:
        for done in bulk.run(job, paths, reading):
            if len(done.results) > 1:  # One file may hold several meetings.
                _check_holds_several(format_name)
            if is_terminal:
                clear_line()
            yield from done.values

    with standard_output() as stream:
        write_joined(results(), format_name, stream)


def _check_is_text(format_name: str) -> None:
    if format_name == PARQUET:
        raise ParameterError("Parquet is not for a terminal: redirect it to a file, or use --table FILE.parquet")
    if FORMATS[format_name].binary:
        raise ParameterError(f"{format_name} is not for a terminal: redirect it to a file, or use --out DIR")


def _check_holds_several(format_name: str) -> None:
    if format_name != PARQUET and not FORMATS[format_name].joinable:
        raise ParameterError(f"the {format_name} format holds one transcript, and there are several: add --out DIR")
