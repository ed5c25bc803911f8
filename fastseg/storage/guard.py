"""The one way that fastseg writes a file.

A file appears whole or not at all. It never takes the place of a file that it was made from, and other users can read
it only if they can read all that it quotes.
"""

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from fastseg.errors import FastsegError
from fastseg.storage.access import OWNER_ONLY, Access
from fastseg.storage.origins import Origin

PARTIAL_SUFFIX = ".fastseg-partial"

_REMEMBERED_FOLDERS = 64
_DRAFT_NAME_BYTES = 8


class Guard:
    """Decides whether a file may be written, and how open it may be. Make one for each run: it remembers folders."""

    def __init__(self) -> None:
        self._closed_folders = functools.lru_cache(_REMEMBERED_FOLDERS)(_closed_folders)

    def admit(self, path: str, origins: Iterable[Origin]) -> Access:
        """The permissions for a file at `path` that is made from `origins`. It is an error if it is one of them."""
        return self.access_in(os.path.dirname(path), _none_at(path, origins))

    def access_in(self, folder: str, origins: Iterable[Origin]) -> Access:
        """The permissions for any file in that folder that is made from `origins`."""
        folders_around_path = self._closed_folders(folder)
        limits = set()
        for origin in origins:
            if origin.is_quoted:
                limits.add(Access.of_file(origin.mode, origin.group))
                # A folder that also holds the new file keeps people out of both, and so asks nothing of its mode.
                closed = self._folders_around(origin)
                limits.update(closed[folder] for folder in closed.keys() - folders_around_path.keys())
        return Access.strictest(limits)

    def _folders_around(self, origin: Origin) -> dict[str, Access]:
        """The closed folders that hold the origin, or the file that it leads to if it is a link."""
        if origin.path is None:
            return {}
        path = os.path.realpath(origin.path) if os.path.islink(origin.path) else origin.path
        return self._closed_folders(os.path.dirname(path))


def _none_at(path: str, origins: Iterable[Origin]) -> Iterator[Origin]:
    """The origins, each checked not to be the file at `path`. There may be millions, so they are not held in a list."""
    try:
        existing = os.stat(path)
    except (OSError, ValueError):
        existing = None
    for origin in origins:
        if existing and origin.is_at(path, existing):
            raise FastsegError(
                f"cannot write {path}: it is the {origin.role} itself, which would be lost; use another name"
            )
        yield origin


def _closed_folders(folder: str) -> dict[str, Access]:
    """Of this folder and those above it, each that keeps some users out, by its real path."""
    real = Path(os.path.realpath(folder))
    closed = {}
    for each in (real, *real.parents):
        try:
            access = Access.through_folder(each.stat())
        except OSError:
            access = OWNER_ONLY  # It has been moved or removed, and may have been private.
        if access != Access():
            closed[str(each)] = access
    return closed


class Draft:
    """A hidden file beside `path`, which is removed at the end of the `with` block unless it was published.

    From its first byte, it is no more open than `access` allows, or than the file that is at `path` now.
    """

    def __init__(self, path: str, access: Access) -> None:
        self.path = os.path.join(os.path.dirname(path), f".{os.urandom(_DRAFT_NAME_BYTES).hex()}{PARTIAL_SUFFIX}")
        self._is_published = False
        if not os.access(path, os.F_OK):
            self.file: BinaryIO = access.create(self.path)
            return
        earlier = os.stat(path)
        access = Access.strictest([access, Access.of_file(earlier.st_mode, earlier.st_gid)])
        self.file = access.create(self.path)
        access.grant(self.path, earlier.st_mode)  # The user may have opened it to others beyond the umask.

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, *_: object) -> None:
        if not self._is_published:
            with contextlib.suppress(OSError):
                self.file.close()
            with contextlib.suppress(OSError):
                os.unlink(self.path)

    def publish(self, path: str) -> None:
        """Give the finished file its name."""
        self.file.close()
        os.replace(self.path, path)
        self._is_published = True


@contextlib.contextmanager
def replacing(path: str | os.PathLike[str], origins: Iterable[Origin] = ()) -> Iterator[BinaryIO]:
    """A binary file, made from `origins`, that takes the place of `path` once the block ends without an error."""
    path = os.fspath(path)
    with Draft(path, Guard().admit(path, origins)) as draft:
        yield draft.file
        draft.publish(path)
