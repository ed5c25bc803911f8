"""What an output folder holds, kept on disk so that a run can be taken up again in constant memory."""

import contextlib
import json
import logging
import os
import sqlite3
from typing import NamedTuple

from fastseg.errors import FastsegError

NAME = ".fastseg-resume"
VERSION = 2
# Two runs that start together each block the other for a moment. Waiting lets one of them go on.
_LOCK_WAIT_SECONDS = 1
_OWNER_ONLY = 0o600


class ResumeEntry(NamedTuple):
    """The results of one input in one format.

    `input` is its absolute path, and `key` a digest of all that the results depend on. `outputs` gives each result's
    name its stamp. `relative_input` is the path from the output folder, and `identity` the input's `Identity`: with
    them, an input is known again after a copy or a move. Version 1 has neither.
    """

    input: str
    key: str
    outputs: dict[str, list[int | str]]
    relative_input: str | None = None
    identity: list[int] | None = None


class ResumeRecord:
    """A SQLite file in an output folder, with an entry for each input. Only one run at a time can hold it.

    `was_cut_short` says that the last run was killed, and so may have left partial files in the folder.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._pending: dict[str, ResumeEntry] = {}
        self._path = os.path.join(folder, NAME)
        # SQLite removes its write-ahead log when it is closed properly.
        self.was_cut_short = os.path.exists(f"{self._path}-wal")
        try:
            self._open()
        except sqlite3.Error as error:
            if error.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise self._explained(error) from None
            logging.getLogger("fastseg").warning("%s is damaged, so every result is made again", self._path)
            os.unlink(self._path)
            self._open()

    def _open(self) -> None:
        self._make_private()
        with contextlib.ExitStack() as on_error:
            self._database = sqlite3.connect(self._path, timeout=_LOCK_WAIT_SECONDS)
            on_error.callback(self._database.close)
            self._lock()
            self._check_version()
            self._database.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "CREATE TABLE IF NOT EXISTS results (name BLOB PRIMARY KEY, entry TEXT) WITHOUT ROWID;"
                f"PRAGMA user_version = {VERSION};"
            )
            on_error.pop_all()

    def _make_private(self) -> None:
        """The record names inputs and meetings, which may be private. SQLite gives its log the same mode."""
        with contextlib.suppress(OSError):
            if not os.path.exists(self._path):
                os.close(os.open(self._path, os.O_CREAT, _OWNER_ONLY))
            os.chmod(self._path, _OWNER_ONLY)

    def _lock(self) -> None:
        """Keep other runs out until the record is closed."""
        # In this mode SQLite's log needs no shared memory, so it works on network storage. It also outlives SIGKILL.
        self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._database.executescript("BEGIN EXCLUSIVE; COMMIT;")

    def _check_version(self) -> None:
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise FastsegError(f"{self._path}: is of version {version}, from a newer fastseg; upgrade, or delete it")

    def get(self, name: str) -> ResumeEntry | None:
        """What an earlier run recorded under that name."""
        try:
            row = self._database.execute("SELECT entry FROM results WHERE name = ?", [os.fsencode(name)]).fetchone()
        except sqlite3.Error as error:
            raise self._explained(error) from None
        if row is None:
            return None
        fields = json.loads(row[0])
        return ResumeEntry(*fields)

    def put(self, name: str, entry: ResumeEntry) -> None:
        """Note an entry, to be stored at the next `commit`."""
        self._pending[name] = entry

    def close(self) -> None:
        with contextlib.closing(self._database):
            self.commit()

    def commit(self) -> None:
        """Store what was put, so that it outlives a kill."""
        if self._pending:
            rows = [(os.fsencode(name), json.dumps(entry)) for name, entry in self._pending.items()]
            try:
                with self._database:
                    self._database.executemany("REPLACE INTO results VALUES (?, ?)", rows)
            except sqlite3.Error as error:
                raise self._explained(error) from None
            self._pending.clear()

    def _explained(self, error: sqlite3.Error) -> FastsegError:
        """SQLite's error as one of ours, which says what the user can do."""
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return FastsegError(f"another run is writing to {self._folder}; wait, or use another folder")
        advice = "; delete it to start again" if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT else ""
        return FastsegError(f"cannot write {self._path}: {error}{advice}")
