"""The store's files in the profile folder: the database, its copies, and the lock on them all."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.files import when_released
from keyboard_app.learning.connection import (
    FAILURES,
    IMMUTABLE,
    WAIT_SECONDS,
    cause,
    check,
    connect,
    is_damage,
    refuse_newer,
)
from keyboard_app.learning.migrations import format_of, migrate
from keyboard_app.learning.schema import NEW_GENERATION
from keyboard_app.translation import tr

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
        except (FileNotFoundError, NotADirectoryError):
            return 0
        except OSError:  # There may well be one, which must not pass for an empty store.
            return 1

    def stamp(self) -> list[tuple[int, int]]:
        """Changes when the store is written to."""
        found = []
        for ending in ("", "-wal"):
            with suppress(OSError):
                status = os.stat(self._name + ending)
                found.append((status.st_size, status.st_mtime_ns))
        return found

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    @contextmanager
    def locked(self) -> Iterator[None]:
        """SQLite's lock works on every system, and ends with its process."""
        path = self._folder / "words.lock"
        refuse_newer(self.path if self.identity() else self.backup)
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
            raise ForetypeError(
                tr("Cannot write {path}: {cause}.", path=self.path, cause=cause(error, path))
            ) from error
        with closing(lock):
            yield

    def create(self) -> None:
        self._put_in_place(None, None)

    def restore(self) -> str:
        """Replaces a damaged or missing store, and returns what to tell the user."""
        older = sorted(self._folder.glob("words.backup.format-*.sqlite"), key=os.path.getmtime, reverse=True)
        good = next(filter(_is_good, [self.backup, *older]), None)
        aside = self._folder / f"words.damaged-{time.strftime('%Y%m%d')}-{os.urandom(3).hex()}.sqlite"
        if self.identity():
            fate = tr("The file of your words was damaged and is kept as {path}", path=aside)
        else:
            fate = tr("The file of your words was missing")
        self._put_in_place(good, aside)
        outcome = tr("the last good copy is in use") if good else tr("there was no good copy, so learning starts again")
        return f"{fate}; {outcome}."

    def back_up(self, store: sqlite3.Connection) -> None:
        self._copy(store, self.backup)

    def migrate(self, store: sqlite3.Connection) -> None:
        """Nothing is changed until a copy in the old format is safely on disk."""
        self._copy(store, self._folder / f"words.backup.format-{format_of(store)}.sqlite")
        migrate(store)

    def copies(self) -> list[Path]:
        return [path for kind in ("backup", "damaged", "new") for path in self._folder.glob(f"words.{kind}*")]

    def remove_copies(self) -> None:
        for path in self.copies():
            path.unlink(missing_ok=True)

    def _copy(self, store: sqlite3.Connection, target: Path) -> None:
        check(store)
        with self._new_file() as new:
            with closing(sqlite3.connect(new)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")
                store.backup(copy)
            when_released(os.replace, new, target)
            _sync_folder(self._folder)

    def _put_in_place(self, original: Path | None, aside: Path | None) -> None:
        """The store appears whole or not at all, so an empty file is always damage."""
        with self._new_file() as new:
            if original:
                shutil.copyfile(original, new)
            with closing(sqlite3.connect(new, isolation_level=None)) as connection:
                if not original:
                    migrate(connection)
                connection.executescript(f"REINDEX; {NEW_GENERATION}; PRAGMA journal_mode = WAL")
            _sync(new)
            for ending in (*_JOURNALS, ""):
                with suppress(FileNotFoundError):
                    if aside:
                        when_released(os.replace, self._name + ending, f"{aside}{ending}")
                    else:
                        when_released(os.unlink, self._name + ending)
            when_released(os.replace, new, self.path)
            _sync_folder(self._folder)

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


def _is_good(copy: Path) -> bool:
    """Raises if the copy cannot be judged, as when it is newer or unreadable: starting again would overwrite it."""
    if not copy.exists():
        return False
    try:
        with closing(connect(copy, IMMUTABLE)) as connection:
            check(connection)
    except FAILURES as error:
        if not is_damage(error):
            raise
        return False
    return True


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows cannot open a folder.
        _sync(folder)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
