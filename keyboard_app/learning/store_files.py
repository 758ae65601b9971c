"""The store's files in the profile folder: the database, its last good copy, and the lock on both."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.learning.connection import FAILURES, WAIT_SECONDS, check, connect
from keyboard_app.learning.schema import NEW_GENERATION, SCHEMA

_JOURNALS = ("-wal", "-shm", "-journal")


class StoreFiles:
    """Whatever changes them needs `locked`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path, self.backup = folder / "words.sqlite", folder / "words.backup.sqlite"
        self._name = str(self.path)

    def identity(self) -> int:
        """Changes when the store is replaced by another file. 0 if there is none."""
        try:
            return os.stat(self._name).st_ino or 1
        except OSError:
            return 0

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with its process."""
        path = self._folder / "words.lock"
        try:
            if not path.exists():
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                with suppress(FileExistsError):
                    path.touch(0o600, exist_ok=False)
            elif path.stat().st_size:  # Damaged: it is always empty.
                os.truncate(path, 0)
            lock = sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            raise ForetypeError(f"Cannot write {path}: {reason(error)}.") from error
        with closing(lock):
            yield

    def create(self) -> None:
        self._put_in_place(None, None)

    def restore(self) -> str:
        """Replaces a damaged or missing store, and returns what to tell the user."""
        try:
            with closing(connect(self.backup, immutable=True)) as backup:
                check(backup)
            good, outcome = self.backup, "the last good copy is in use"
        except (*FAILURES, ForetypeError):
            good, outcome = None, "there was no good copy, so learning starts again"
        aside = self._folder / f"words.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}.sqlite"
        fate = f"was damaged and is kept as {aside}" if self.identity() else "was missing"
        self._put_in_place(good, aside)
        return f"The file of your words {fate}; {outcome}."

    def back_up(self, store: sqlite3.Connection) -> None:
        check(store)
        with self._new_file() as new:
            with closing(sqlite3.connect(new)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                store.backup(copy)
            os.replace(new, self.backup)

    def copies(self) -> list[Path]:
        return [path for kind in ("backup", "damaged", "new") for path in self._folder.glob(f"words.{kind}*")]

    def remove_copies(self) -> None:
        for path in self.copies():
            path.unlink(missing_ok=True)

    def _put_in_place(self, original: Path | None, aside: Path | None) -> None:
        """The store appears whole or not at all, so an empty file is always damage."""
        with self._new_file() as new:
            if original:
                shutil.copyfile(original, new)
            with closing(sqlite3.connect(new, isolation_level=None)) as connection:
                connection.executescript(
                    f"{'REINDEX' if original else SCHEMA}; {NEW_GENERATION}; PRAGMA journal_mode = WAL"
                )
            _sync(new)
            for ending in (*_JOURNALS, ""):
                with suppress(FileNotFoundError):
                    if aside:
                        os.replace(self._name + ending, f"{aside}{ending}")
                    else:
                        os.unlink(self._name + ending)
            os.replace(new, self.path)
            if os.name == "posix":
                _sync(self._folder)

    @contextmanager
    def _new_file(self) -> Iterator[Path]:
        new = self._folder / "words.new.sqlite"
        for ending in ("", *_JOURNALS):
            Path(f"{new}{ending}").unlink(missing_ok=True)
        try:
            new.touch(0o600)
            yield new
        finally:
            new.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
