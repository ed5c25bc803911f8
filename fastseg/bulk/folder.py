"""The folder of `--out`: a file for each transcript, laid out as the inputs are.

A record in the folder says what each result was made from, so that a later run redoes only those that are out of date.
"""

import functools
import os
import stat
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fastseg.bulk.fingerprint import fingerprint
from fastseg.bulk.rendering import Rendered
from fastseg.bulk.result_names import meeting_parts, result_name, safe_name
from fastseg.bulk.resume import ResumeEntry, ResumeRecord
from fastseg.commands.kept_answers import KeptAnswers
from fastseg.errors import FastsegError
from fastseg.storage.companions import AGENDA, companion_of, corrections_of, may_hold_companions
from fastseg.storage.digests import digest
from fastseg.storage.guard import PARTIAL_SUFFIX, Guard
from fastseg.storage.joint import path_from
from fastseg.storage.origins import Origin, origins_of
from fastseg.storage.stamped import Stamp, is_lost, remove_result, write_result
from fastseg.workers.own_files import OUTPUT_MARK
from fastseg.workers.run import Done
from fastseg.workers.task import name_of
from fastseg.writers.formats import FORMATS

_REMEMBERED_FOLDERS = 64


class _InputFolder(NamedTuple):
    """A folder of inputs, by its absolute path, its path from the output folder, and its path from the inputs' root.

    Each path ends in a separator, so that a file's name can follow it.
    """

    absolute: str
    from_output: str
    below_root: str
    may_hold_companions: bool


_NO_FOLDER = _InputFolder("", "", "", may_hold_companions=False)


class _Input(NamedTuple):
    """An input as it was before it was read, so that a change during the run is noticed by the next one.

    `key` is a digest of all that its results depend on. It is empty for what has no lasting content, such as a pipe.
    """

    folder: _InputFolder
    name: str
    origins: tuple[Origin, ...]
    key: str

    def entry(self, key: str, outputs: dict[str, Stamp]) -> ResumeEntry:
        """What to record for this input. An empty `key` has the next run make its results again."""
        identity = list(self.origins[0].identity) if self.key else None
        return ResumeEntry(
            self.folder.absolute + self.name, key, outputs, self.folder.from_output + self.name, identity
        )

    def is_source_of(self, earlier: ResumeEntry) -> bool:
        """Whether those results came from this input, which may since have been moved, or copied along with them."""
        if not self.key:
            return False
        now = self.entry(key="", outputs={})
        is_at_same_place = earlier.input == now.input or earlier.relative_input == now.relative_input
        return is_at_same_place or earlier.identity == now.identity or _is_same_file(earlier.input, now.input)


class OutputFolder:
    """Results for the inputs under `root`. `a/x.vtt` gives `a/x.vtt.fastseg.json`, or `a/x.vtt.fastseg.ID.json`.

    `shared` lists the files, such as an agenda, that every result is made from. `asks_programs` says that the
    results hold answers from the user's programs, which need not be kept apart once a result is complete.
    """

    def __init__(
        self,
        path: str,
        root: str,
        format_name: str,
        settings: Mapping[str, object],
        shared: Sequence[Origin],
        asks_programs: bool = False,
    ) -> None:
        self._path = os.path.join(path, "")
        self._root = os.path.join(root, "")
        self._format = FORMATS[format_name]
        self._settings = fingerprint([format_name, settings])
        self._shared = tuple(shared)
        self._guard = Guard()
        self._answers = KeptAnswers(path)
        self._asks_programs = asks_programs
        # For each input that is being worked on, how it was found and what the record had under its name.
        self._in_flight: dict[str | BinaryIO, tuple[_Input, ResumeEntry | None]] = {}
        self._input_folder = functools.lru_cache(_REMEMBERED_FOLDERS)(self._examine_folder)
        self._ensure_folder = functools.lru_cache(_REMEMBERED_FOLDERS)(self._make_folder)

    @functools.cached_property
    def _record(self) -> ResumeRecord:
        """The folder's record. It is opened on first use, so that a run without inputs makes no folder."""
        try:
            os.makedirs(Path(self._path).parent, exist_ok=True)
            self._ensure_folder("")
            record = ResumeRecord(os.path.dirname(self._path))
            if record.was_cut_short:
                for partial in Path(self._path).rglob(f".*{PARTIAL_SUFFIX}"):
                    partial.unlink(missing_ok=True)
        except OSError as error:
            raise FastsegError(f"cannot write to {self._path}: {error.strerror}") from None
        return record

    def close(self) -> None:
        was_opened = "_record" in vars(self)
        if was_opened:
            self._record.close()
            self._answers.tidy()

    def is_up_to_date(self, source: str | BinaryIO) -> bool:
        """Whether this input has its results from these settings, and neither it nor a companion has changed since."""
        given = self._examine(source)
        earlier = self._record.get(self._entry_name(given))
        if earlier and given.key and given.key == earlier.key and not any(self._losses(given, earlier)):
            return True
        self._in_flight[source] = given, earlier
        return False

    def save(self, done: Done[Rendered]) -> Done[Rendered]:
        """Write an input's results. One that cannot be written becomes a failure."""
        in_flight = self._in_flight.pop(done.source, None)  # A broken link can come twice.
        if in_flight and done.values:
            self._save_results(done, *in_flight)
        if done.ends_batch:  # Recording each result by itself would cost as much as writing it.
            self._record.commit()
        return done

    def _save_results(self, done: Done[Rendered], given: _Input, earlier: ResumeEntry | None) -> None:
        if earlier and not given.is_source_of(earlier):
            if self._still_belongs_to_other(given, earlier):
                done.results[:] = [_collision(done, earlier)]
                return
            earlier = None  # What is not on record is set aside, not replaced.
        stamps = earlier.outputs if earlier else {}
        # A provisional result must not replace a complete one. Without its stamp, the earlier file is set aside.
        earlier_was_complete = earlier is not None and earlier.key != ""
        replaceable = {} if earlier_was_complete and done.is_provisional else stamps
        outputs = self._write(done, given, replaceable)
        if len(outputs) < len(done.results) or done.is_provisional:
            self._record.put(self._entry_name(given), given.entry("", stamps | outputs))
            return
        for name in stamps.keys() - outputs.keys():  # The input no longer holds these meetings.
            remove_result(self._output_path(given, name), stamps[name])
        self._record.put(self._entry_name(given), given.entry(given.key, outputs))
        if self._asks_programs:
            self._record.commit()  # A kill must not find the answers gone and the result not yet on record.
            self._answers.discard(name_of(done.source))

    def _write(self, done: Done[Rendered], given: _Input, stamps: dict[str, Stamp]) -> dict[str, Stamp]:
        """Write each good result, and give the stamps of those that are now up to date, by their names."""
        rendered = {index: result for index, result in enumerate(done.results) if isinstance(result, Rendered)}
        parts = {}
        if len(done.results) > 1:
            parts = meeting_parts({index: result.meeting or "" for index, result in rendered.items()})
        outputs = {}
        for index, result in rendered.items():
            name = result_name(given.name, parts.get(index, ""), self._format.suffix)
            path = self._output_path(given, name)
            content = self._format.header.encode() + result.content
            try:
                self._ensure_folder(given.folder.below_root)
                access = self._guard.admit(path, given.origins + self._shared)
                if stamp := write_result(path, content, access, stamps.get(name)):
                    outputs[name] = stamp
            except OSError as error:
                done.results[index] = FastsegError(f"{name_of(done.source)}: cannot write {path}: {error.strerror}")
            except FastsegError as error:
                done.results[index] = FastsegError(f"{name_of(done.source)}: {error}")
        return outputs

    def _still_belongs_to_other(self, given: _Input, earlier: ResumeEntry) -> bool:
        """Whether both the other input and its results are still there."""
        # A record of version 1 has no relative path, so its other input may only be this one before a copy.
        is_certain = earlier.relative_input is not None
        return is_certain and os.path.isfile(earlier.input) and not all(self._losses(given, earlier))

    def _losses(self, given: _Input, earlier: ResumeEntry) -> list[bool]:
        """For each of the earlier results, whether its file is gone or was emptied."""
        return [is_lost(self._output_path(given, name), stamp) for name, stamp in earlier.outputs.items()]

    def _output_path(self, given: _Input, name: str) -> str:
        # The name may come from the record, which must not lead out of the folder.
        return self._path + given.folder.below_root + os.path.basename(name)

    def _entry_name(self, given: _Input) -> str:
        """The name under which the record keeps this input's results in this format."""
        return f"{given.folder.below_root}{given.name}{OUTPUT_MARK}{self._format.suffix}"

    def _examine(self, source: str | BinaryIO) -> _Input:
        if not isinstance(source, str):
            return _Input(_NO_FOLDER, "stdin", origins_of("transcript", sys.stdin), "")
        parent, name = os.path.split(source)
        folder = self._input_folder(parent)
        files: dict[str, str | None] = {"transcript": source}
        if folder.may_hold_companions:
            files["agenda"] = companion_of(source, AGENDA)
            files["chapter list"] = corrections_of(source)
        origins = tuple(origin for role, path in files.items() for origin in origins_of(role, path))
        paths = [path for path in files.values() if path]
        return _Input(folder, name, origins, self._key(paths, origins))

    def _key(self, paths: list[str], origins: tuple[Origin, ...]) -> str:
        """The `key` of the input at `paths[0]`, whose agenda and corrected chapters may follow it in the list."""
        if len(origins) < len(paths) or not stat.S_ISREG(origins[0].mode):
            return ""
        # `cp -p` and `rsync` can put back the time of modification, but not the time of change.
        versions = [(origin.identity.size, origin.identity.modified_ns, origin.changed_ns) for origin in origins]
        # The paths count because results quote them. The permissions count so that results are written again, and
        # more privately, after a folder around the input has been closed to other users.
        access = self._guard.access_in(os.path.dirname(self._path), origins + self._shared)
        return digest(f"{self._settings} {versions} {paths} {access}")

    def _examine_folder(self, parent: str) -> _InputFolder:
        absolute = os.path.join(os.path.abspath(parent), "")
        # The folder may lie outside the root: inputs on two drives have none, and a pattern such as */../.. leaves it.
        # Its whole path is then used, with the drive as a folder's name.
        drive, below_root = os.path.splitdrive(absolute.removeprefix(self._root))
        below_root = os.path.join(safe_name(drive).strip("_"), below_root.lstrip(os.path.sep))
        from_output = os.path.join(path_from(self._path, absolute), "")
        return _InputFolder(absolute, from_output, below_root, may_hold_companions(absolute))

    def _make_folder(self, below_root: str) -> None:
        path = self._path + below_root
        if os.path.isdir(path):
            return
        if below_root:
            parent = os.path.dirname(os.path.dirname(below_root))
            self._ensure_folder(os.path.join(parent, ""))
        # The folder will list its inputs' names, so it is no more open than theirs.
        origins = origins_of("folder", self._root + below_root)
        self._guard.admit(os.path.dirname(path), origins).make_folder(path)


def _collision(done: Done[Rendered], earlier: ResumeEntry) -> FastsegError:
    return FastsegError(
        f"{name_of(done.source)}: its result would replace that of {earlier.input}: name both in one run, use another "
        "--out, or delete that result"
    )


def _is_same_file(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return False
