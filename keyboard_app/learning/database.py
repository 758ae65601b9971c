"""One SQLite database that threads and processes share, and that is mended when damage is met."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.learning.connection import FAILURES, SMALL_BYTES, Damaged, connect, is_damage
from keyboard_app.learning.schema import SCHEMA
from keyboard_app.learning.store_files import StoreFiles

# The larger the file, the longer between copies: 20 MB, about half an hour.
_BYTES_PER_SECOND = 10_000
_RETRY_SECONDS = 2  # A store that cannot be read must not slow every keystroke.


class Database:
    """With no folder, it lives in memory. Reading never raises, and never waits for a writer."""

    def __init__(self, folder: Path | None) -> None:
        self.problem = ""
        self._files = StoreFiles(folder or Path())
        self.path = self._files.path
        self._reading, self._writing = threading.RLock(), threading.RLock()
        self._reader: sqlite3.Connection | None = None
        self._writer: sqlite3.Connection | None = None
        # Which file each connection has open: another process may have replaced a damaged one.
        self._read_file = self._written_file = 0
        self._connections = 0
        self._retry_at = 0.0
        self._seen: object = None
        self._revision = 0
        self._copying: threading.Thread | None = None
        self._has_news = False
        self._in_memory = folder is None
        if self._in_memory:
            self._reader = self._writer = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
            self._reader.executescript(SCHEMA)
        elif not self._files.identity() and os.path.exists(self._files.backup):
            self._mend(Damaged(), 0)
        self.read("SELECT 1")

    @property
    def revision(self) -> int:
        seen = self.read("PRAGMA data_version"), self._connections
        with self._reading:
            if seen != self._seen:
                self._seen = seen
                self._revision += 1
            return self._revision

    def read(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        """No rows if there is no store, or none that can be used."""
        if self._retry_at and time.monotonic() < self._retry_at:
            return []
        for _ in range(2):
            try:
                with self._reading:
                    reader = self._open_reader()
                    return reader.execute(query, values).fetchall() if reader else []
            except ForetypeError as error:
                self.problem = str(error)
                break
            except FAILURES as error:
                if not self._mend(error, self._read_file):
                    break
        self._retry_at = time.monotonic() + _RETRY_SECONDS
        return []

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """For a long read, which sees one moment and raises if it fails."""
        with self._locked(), self._failing_as("read"):
            yield self._open_writer()

    @contextmanager
    def changing(self, *, routine: bool = False, scrub: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. A `routine` one need not be copied at once. `scrub` wipes out what was deleted."""
        with self._locked(), self._failing_as("write"):
            writer = self._open_writer()
            with writer:
                writer.execute("BEGIN IMMEDIATE")
                yield writer
            self._has_news, self._retry_at = True, 0
            if self._in_memory:
                self._revision += 1
                return
            if scrub:
                self._scrub(writer)
        self._back_up_soon(routine)

    def exists(self) -> bool:
        return self._in_memory or bool(self._files.identity())

    def remove_copies(self) -> None:
        self._finish_copying()
        if not self._in_memory and self._files.copies():
            with self._locked(), self._failing_as("write"):
                self._files.remove_copies()

    def close(self) -> None:
        self._finish_copying()
        if self._has_news and not self._in_memory and self._files.size() < SMALL_BYTES:
            self._back_up()
        with self._writing, self._reading:
            self._disconnect()

    def _finish_copying(self) -> None:
        if self._copying:
            self._copying.join()

    def _open_reader(self) -> sqlite3.Connection | None:
        if not self._in_memory and (file := self._files.identity()) != self._read_file:
            if self._reader:
                self._reader.close()
            self._reader, self._read_file = None, file
        if self._read_file and not self._reader:
            self._reader = connect(self.path)
            self._connections += 1
        return self._reader

    def _open_writer(self) -> sqlite3.Connection:
        if self._writer and (self._in_memory or self._files.identity() == self._written_file):
            return self._writer
        if self._writer:
            self._writer.close()
            self._writer = None
        if not self._files.identity():
            if self._files.backup.exists():
                self._restore(0)
            else:
                self._files.create()
        self._written_file = self._files.identity()
        try:
            self._writer = connect(self.path)
        except FAILURES as error:
            if not is_damage(error):
                raise
            self._restore(self._written_file)
            self._written_file, self._writer = self._files.identity(), connect(self.path)
        return self._writer

    def _disconnect(self) -> None:
        for connection in (self._reader, self._writer):
            if connection:
                connection.close()
        self._reader = self._writer = None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """One writer at a time, copies included."""
        with self._writing, nullcontext() if self._in_memory else self._files.locked():
            yield

    @contextmanager
    def _failing_as(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, *FAILURES) as error:
            if is_damage(error):
                with suppress(OSError, sqlite3.Error):
                    self._restore(self._written_file)
                    raise ForetypeError(f"{self.problem[:-1]}; try again.") from error
            raise ForetypeError(f"Cannot {verb} {self.path}: {reason(error)}.") from error

    def _mend(self, error: Exception, file: int) -> bool:
        try:
            if not is_damage(error):
                raise error
            with self._locked():
                self._restore(file)
        except (OSError, sqlite3.Error, ForetypeError) as failure:
            self.problem = f"Cannot read your words in {self.path}: {reason(failure)}."
            return False
        return True

    def _restore(self, damaged_file: int) -> None:
        with self._reading:
            self._disconnect()
            if self._files.identity() == damaged_file:  # Unless another process was first.
                self.problem, self._retry_at = self._files.restore(), 0

    def _scrub(self, writer: sqlite3.Connection) -> None:
        self._files.remove_copies()
        # Even secure_delete leaves stale rows in pages that were once split.
        writer.execute("VACUUM")
        if writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise ForetypeError(f"Cannot wipe {self.path} while another program reads it: close that, and try again.")

    def _back_up_soon(self, routine: bool) -> None:
        size = self._files.size()
        with suppress(OSError):
            if routine and abs(time.time() - self._files.backup.stat().st_mtime) < size / _BYTES_PER_SECOND:
                return
        if size < SMALL_BYTES // 10:
            self._back_up()
        elif not (self._copying and self._copying.is_alive()):
            copying = threading.Thread(target=self._back_up)
            copying.start()
            self._copying = copying

    def _back_up(self) -> None:
        """The change itself is safe already, so a disk too full for a copy is no failure."""
        if not self._files.identity():
            return
        with suppress(ForetypeError), self._locked(), self._failing_as("copy"):
            self._files.back_up(self._open_writer())
            self._has_news = False
