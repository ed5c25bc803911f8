"""The one file that `--table`, `train --out` or `topics --out` makes from all the inputs."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO

from fastseg.cli.bulk import Bulk
from fastseg.cli.files import named_files
from fastseg.errors import FastsegError, ParameterError
from fastseg.storage.companions import AGENDA, CHAPTERS, companion_of
from fastseg.storage.guard import Draft, Guard
from fastseg.storage.joint import digest_of_input, partial_path, publish_joint
from fastseg.storage.origins import Origin, origins_of
from fastseg.workers.inputs import STANDARD_INPUT
from fastseg.workers.task import ReadingOptions


class JointOutput:
    """A file at `path`, made from the transcripts that `arguments` name and from the files that options name.

    Make it before the work begins: it refuses a path that is one of those files.
    """

    def __init__(self, path: str, bulk: Bulk, arguments: Sequence[str], reading: ReadingOptions) -> None:
        self._path = path
        self._bulk = bulk
        self._digests: set[int] = set()
        folder = os.path.dirname(os.path.abspath(path))
        bulk.on_complete = lambda source: self._digests.add(digest_of_input(source, folder))
        try:
            self._access = Guard().admit(path, _origins(bulk.find(arguments, reading)))
            if os.path.exists(partial_path(path)):
                Guard().admit(partial_path(path), _origins(bulk.find(arguments, reading)))
        except FastsegError as error:
            raise ParameterError(str(error)) from None

    def write(self, write_content: Callable[[BinaryIO], object]) -> str:
        """Write the file, and return its path. It is NAME.partial.SUFFIX if inputs failed and the old file stays."""
        try:
            os.makedirs(os.path.dirname(self._path) or os.curdir, exist_ok=True)
            with Draft(self._path, self._access) as draft:
                write_content(draft.file)
                is_complete = not self._bulk.incomplete
                return publish_joint(draft, self._path, self._access, self._digests, is_complete)
        except OSError as error:
            raise FastsegError(f"cannot write {self._path}: {error.strerror or error}") from None


def _origins(inputs: Iterable[str]) -> Iterator[Origin]:
    yield from named_files()
    for path in inputs:
        if path == STANDARD_INPUT:
            yield from origins_of("transcript", sys.stdin)
        else:
            yield from origins_of("transcript", path)
            yield from origins_of("agenda", companion_of(path, AGENDA))
            yield from origins_of("chapter list", companion_of(path, CHAPTERS))
