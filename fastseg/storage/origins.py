"""The files that a result or a model was made from, remembered by identity as well as by path."""

import os
import stat
from typing import IO, NamedTuple, cast

File = str | os.PathLike[str] | IO[str] | IO[bytes]

_STANDARD_INPUT = 0
_OPENING_BYTES = 64


class Identity(NamedTuple):
    """What finds a file again after it is renamed or linked.

    The size and the time are part of it because a file system gives a deleted file's inode to the next new file.
    """

    device: int
    inode: int
    size: int
    modified_ns: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Identity":
        return cls(status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)


class Origin(NamedTuple):
    """A file as it was when it was read.

    `role` names it in messages, as in "transcript" or "agenda". `path` is absolute, or None for a stream that has no
    name. `opening` is its first bytes, which tell the file after a change from another that was given its inode.
    `is_quoted` says that what is made from it repeats its words, and so must be as private as it is.
    `changed_ns` is when the file or its attributes last changed.
    """

    role: str
    path: str | None
    identity: Identity
    mode: int
    group: int
    opening: bytes
    is_quoted: bool = True
    changed_ns: int = 0

    def is_at(self, path: str | os.PathLike[str], status: os.stat_result) -> bool:
        """Whether the file at `path`, which has that status, is this one, even if it was since edited or renamed."""
        if Identity.of(status) == self.identity:
            return True
        has_same_inode = (status.st_dev, status.st_ino) == (self.identity.device, self.identity.inode)
        if has_same_inode and self.opening and _opening_of(path) == self.opening:
            return True
        # An editor saves by putting a new file at the old path.
        try:
            return self.path is not None and os.path.samestat(os.stat(self.path), status)
        except OSError:
            return False


def origins_of(role: str, file: object, *, is_quoted: bool = True) -> tuple[Origin, ...]:
    """The origin of a path or an open file. Any other value has none, and nor has a pipe, which cannot be replaced."""
    if not (isinstance(file, str | os.PathLike) or hasattr(file, "fileno")):
        return ()
    file = cast(File, file)
    try:
        status = os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
        if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
            return ()
        path = _absolute_path(file)
        opening = _opening_of(path) if path else b""
        identity = Identity.of(status)
        return (Origin(role, path, identity, status.st_mode, status.st_gid, opening, is_quoted, status.st_ctime_ns),)
    except (OSError, ValueError, AttributeError):  # A missing file, or a stream that lives in memory.
        return ()


def _opening_of(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read(_OPENING_BYTES)
    except OSError:  # It is a folder, or reading it will say what is wrong.
        return b""


def _absolute_path(file: File) -> str | None:
    """Where the file is, or None for an open file whose name is unknown."""
    if isinstance(file, str | os.PathLike):
        name = os.fsdecode(file)
    elif file.fileno() == _STANDARD_INPUT and os.path.islink("/dev/stdin"):
        name = os.path.realpath("/dev/stdin")
    elif isinstance(file.name, str) and os.path.exists(file.name):
        name = file.name
    else:
        return None
    # `os.path.abspath` would drop "link/..", which does not lead back to where it began.
    return name if os.path.isabs(name) else os.path.join(os.getcwd(), name)
