"""One file that a command makes from all of its inputs: a table of segments, or a model.

A hidden record beside the file says what was written and from which inputs. With it, a later run replaces the file
only where nothing is lost by that.
"""

import hashlib
import json
import logging
import os
from typing import NamedTuple

from fastseg.storage.access import OWNER_ONLY, Access
from fastseg.storage.guard import Draft
from fastseg.storage.limited import read_limited
from fastseg.storage.stamped import Stamp, set_aside, stamp_of_file

VERSION = 1
# This is enough for the digests of ten million inputs.
_MAX_RECORD_MIB = 256

_DIGEST_BYTES = 6

_log = logging.getLogger("fastseg")


class Record(NamedTuple):
    """`inputs` has a digest for each input whose results the file holds. `is_complete` says that none failed."""

    stamp: Stamp
    inputs: set[int]
    is_complete: bool


def publish_joint(draft: Draft, path: str, access: Access, inputs: set[int], is_complete: bool) -> str:
    """Give a finished draft its place, at `path` or beside it, and return where that is.

    `inputs` has the `digest_of_input` of each input that went into it.
    """
    draft.file.close()
    new = Record(stamp_of_file(draft.path), inputs, is_complete)
    if not is_complete and _would_lose(path, new):
        partial = partial_path(path)
        _log.warning("warning: some inputs failed, so %s is kept as it was, and the rest are in %s", path, partial)
        path = partial
    if cause := _would_lose(path, new):
        backup = set_aside(path, access)
        _log.warning("warning: the earlier %s %s, so it is kept as %s", path, cause, backup)
    draft.publish(path)
    _write_record(path, new)
    return path


def partial_path(path: str) -> str:
    """Where the new file goes if inputs failed and the earlier one must stay."""
    name, suffix = os.path.splitext(path)
    return f"{name}.partial{suffix}"


def _would_lose(path: str, new: Record) -> str | None:
    """Why the file at `path` must not give way to the new one, or None if it may."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return None
    stamp = stamp_of_file(path)
    if stamp == new.stamp:
        return None
    earlier = _read_record(path)
    if earlier is None:
        return "may have been edited"
    if earlier.stamp != stamp:
        return "was edited"
    if not earlier.inputs <= new.inputs:
        return "was made from other inputs"
    if earlier.is_complete and not new.is_complete:
        return "is complete"
    return None


def digest_of_input(path: str, folder: str) -> int:
    """What stands for an input in the record of a file in `folder`."""
    if not os.path.isfile(path):  # A pipe could hold anything next time, so its digest matches no other.
        return int.from_bytes(os.urandom(_DIGEST_BYTES))
    return _digest(path_from(folder, path))


def path_from(folder: str, path: str) -> str:
    """The way from a folder of results to an input, which stays the same when both are copied or moved together."""
    try:
        return os.path.relpath(path, folder)
    except ValueError:  # They are on two drives.
        return os.path.abspath(path)


def _digest(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(os.fsencode(name), digest_size=_DIGEST_BYTES).digest())


def _record_path(path: str) -> str:
    # The name is a digest, since the file's own may be as long as a name can be.
    folder, name = os.path.split(path)
    return os.path.join(folder, f".fastseg-record-{_digest(name):x}")


def _read_record(path: str) -> Record | None:
    """None where the record is missing, damaged or from a newer fastseg. The file is then kept, to be safe."""
    try:
        stored = json.loads(read_limited(_record_path(path), _MAX_RECORD_MIB, "a record"))
        if stored["version"] != VERSION:
            return None
        return Record(stored["stamp"], set(stored["inputs"]), stored["complete"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _write_record(path: str, record: Record) -> None:
    stored = {
        "version": VERSION,
        "stamp": record.stamp,
        "complete": record.is_complete,
        "inputs": sorted(record.inputs),
    }
    record_path = _record_path(path)
    with Draft(record_path, OWNER_ONLY) as draft:
        draft.file.write(json.dumps(stored).encode())
        draft.publish(record_path)
