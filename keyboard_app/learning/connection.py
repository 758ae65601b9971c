"""Opens one file of words, and tells damage from other failures."""

import sqlite3
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.learning.schema import FORMAT_VERSION, SOUND_STATUS

WAIT_SECONDS = 600  # Another process may be learning a large mailbox.
# Up to this size, checking or copying the whole file is too quick to notice.
SMALL_BYTES = 2_000_000
# A damaged name in the schema comes back in an error message that is not UTF-8.
FAILURES = (sqlite3.Error, UnicodeDecodeError)


class Damaged(sqlite3.DatabaseError):
    pass


def connect(path: Path, immutable: bool = False) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{'immutable=1&mode=ro' if immutable else 'mode=rw'}"
    connection = sqlite3.connect(address, WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
    try:
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise ForetypeError(f"Cannot use your words in {path}: they were stored by a newer Foretype.")
        if version != FORMAT_VERSION:
            raise Damaged("it is not a file of words")
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            "PRAGMA journal_size_limit = 4000000; PRAGMA cache_size = -500"
        )
        if not connection.execute(f"SELECT generation FROM status WHERE {SOUND_STATUS}").fetchall():
            raise Damaged("it is damaged")
        if connection.execute("PRAGMA page_count").fetchone()[0] * 4096 < SMALL_BYTES:
            check(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def check(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged("it is damaged")


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return (
        isinstance(error, Damaged | UnicodeDecodeError)
        or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or any(sign in str(error) for sign in ("no such ", "no column named", "unsupported file", "Could not decode"))
    )
