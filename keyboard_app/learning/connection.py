"""Opens one file of words, and tells damage from other failures."""

import errno
import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.learning.migrations import format_of, latest_format, migrate
from keyboard_app.learning.schema import SOUND_STATUS
from keyboard_app.translation import tr

WAIT_SECONDS = 600  # Another process may be learning a large mailbox.
# Up to this size, checking or copying the whole file is too quick to notice.
SMALL_BYTES = 2_000_000
# A damaged name in the schema comes back in an error message that is not UTF-8.
FAILURES = (sqlite3.Error, UnicodeDecodeError)

# Ways to open a file, as SQLite's URI parameters.
READ_WRITE = "mode=rw"
_READ_ONLY = "mode=ro"
# Writes nothing, takes no lock, and ignores the journal.
IMMUTABLE = "mode=ro&immutable=1"
# The same, but reads the journal too, with its index in memory instead of in a file.
_WITH_JOURNAL = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"

# Damage that has no error code of its own: in the header, and in a text.
_DAMAGE_MESSAGES = ("unsupported file format", "Could not decode to UTF-8")
_REFUSED_WRITES = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_FULL)
_TRIAL_BYTES = 100_000


class Damaged(sqlite3.DatabaseError):
    pass


class _ReadOnly(sqlite3.OperationalError):
    sqlite_errorcode = sqlite3.SQLITE_READONLY


class NewerFormat(ForetypeError):
    def __init__(self, path: Path) -> None:
        message = tr(
            "Cannot use your words in {path}: they were stored by a newer Foretype, and are left as they are.",
            path=path,
        )
        super().__init__(message)


def connect(path: Path, way: str = READ_WRITE) -> sqlite3.Connection:
    """A sound store, of the latest format or an older one."""
    refuse_newer(path)
    if way == READ_WRITE and not os.access(path, os.W_OK):
        # SQLite would open it for reading, and leave read-only journals that stop writing for good.
        raise _ReadOnly
    connection = _open(path, way)
    try:
        if way == _WITH_JOURNAL:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        if (version := format_of(connection)) > latest_format():
            raise NewerFormat(path)
        if version < 1:
            raise Damaged(tr("it is not a file of words"))
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            "PRAGMA journal_size_limit = 4000000; PRAGMA cache_size = -500"
        )
        has_its_columns = _columns(connection) >= _columns_of_format(version)
        if not has_its_columns or not connection.execute(f"SELECT 1 FROM status WHERE {SOUND_STATUS}").fetchall():
            raise Damaged(tr("it is damaged"))
        if connection.execute("PRAGMA page_count").fetchone()[0] * 4096 < SMALL_BYTES:
            check(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def refuse_newer(path: Path) -> None:
    """Looks without touching: an ordinary connection would tidy the journal away when it closed."""
    with suppress(*FAILURES), closing(_open(path, IMMUTABLE)) as connection:
        if format_of(connection) > latest_format():
            raise NewerFormat(path)


def in_memory(path: Path | None = None) -> sqlite3.Connection:
    """An empty store, or a copy of this one, in the latest format. To make it writes nothing to any disk."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    try:
        if path:
            with closing(_connect_without_writing(path)) as original:
                original.backup(copy)
        migrate(copy)
    except BaseException:
        copy.close()
        raise
    return copy


def check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(tr("it is damaged"))


def is_damage(error: Exception) -> bool:
    """A wrong query is not damage, whatever it finds missing: `connect` has seen that every column is there."""
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or str(error).startswith(_DAMAGE_MESSAGES)
    )


def cause(error: Exception, path: Path) -> str:
    """Why this file could not be used, to end a sentence. SQLite hides the system's reason, so a trial write asks."""
    if _code(error) in _REFUSED_WRITES:
        try:
            if path.exists() and not os.access(path, os.W_OK):
                return tr("it is read-only") if os.access(path, os.R_OK) else tr("permission is denied")
            with tempfile.TemporaryFile(dir=path.parent) as trial:
                trial.write(bytes(_TRIAL_BYTES))
        except OSError as refusal:
            error = refusal
    number = getattr(error, "errno", None)
    if number in (errno.ENOSPC, errno.EDQUOT) or _code(error) == sqlite3.SQLITE_FULL:
        return tr("the disk is full")
    if (
        number in (errno.EROFS, errno.EACCES)
        and os.access(path.parent, os.R_OK)
        and not os.access(path.parent, os.W_OK)
    ):
        return tr("its folder is read-only")
    return reason(error)


def _connect_without_writing(path: Path) -> sqlite3.Connection:
    journal = Path(f"{path}-wal")
    if not journal.exists() or not journal.stat().st_size:
        return connect(path, IMMUTABLE)
    if os.path.exists(f"{path}-shm"):  # Another process may have the store open, and must be able to see this one.
        with suppress(sqlite3.OperationalError):
            return connect(path, _READ_ONLY)
    return connect(path, _WITH_JOURNAL)


def _open(path: Path, way: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{way}"
    return sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _columns(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT each.name, info.name FROM sqlite_master each, pragma_table_info(each.name) info"
    return set(connection.execute(f"{query} WHERE each.type = 'table'"))


@cache
def _columns_of_format(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as empty:
        migrate(empty, version)
        return _columns(empty)
