"""Adds a lesson's counts to the store's tables, and takes counts out again. Each needs an open transaction."""

import sqlite3
from collections.abc import Callable, Collection, Iterator

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.tokenizer import is_word
from keyboard_app.learning.lesson import Lesson
from keyboard_app.learning.schema import KNOWN, MARK, NEW_GENERATION, REVIEW, TYPED

# Beside an apostrophe, fewer letters are an ending or an article, as in "Ann's" and "l'eau".
_SHORTEST_PART = 3
_ROWS_AT_ONCE = 20_000

_LEARN_WORD = f"""
INSERT INTO words (word, form, state, count, small, capital, used) VALUES (?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (word) DO UPDATE SET
    form = CASE WHEN excluded.capital > 0 AND NOT added THEN excluded.form ELSE form END,
    state = CASE WHEN state = '{REVIEW}' AND excluded.capital > 0 THEN '{KNOWN}' ELSE state END,
    count = count + excluded.count, small = small + excluded.small, capital = capital + excluded.capital,
    used = excluded.used
"""
_LEARN_SEQUENCE = """
INSERT INTO sequences (first, second, word, count, used, source) VALUES (?, ?, ?, ?, ? + ?, ?)
ON CONFLICT (first, second, word, source) DO UPDATE SET count = count + excluded.count, used = excluded.used
"""


def each_row(rows: NDArray[np.integer]) -> Iterator[tuple[int, ...]]:
    """A few at a time: Python's numbers take many times the room."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield from zip(*rows[start : start + _ROWS_AT_ONCE].T.tolist(), strict=True)


def recount(tables: sqlite3.Connection) -> None:
    tables.execute(
        "UPDATE words SET count = "
        "(SELECT coalesce(sum(count), 0) FROM sequences WHERE first = 0 AND second = 0 AND word = words.id)"
    )
    tables.execute(NEW_GENERATION)


def advance_clock(tables: sqlite3.Connection, tokens: int) -> int:
    """Move the clock on, and return where it stood."""
    clock: int = tables.execute("SELECT clock FROM status").fetchone()[0]
    tables.execute("UPDATE status SET clock = ?", (clock + tokens,))
    return clock


def add_lesson(
    tables: sqlite3.Connection, lesson: Lesson, source: int, is_typo: Callable[[str], bool], leave_out: Collection[str]
) -> int:
    """Returns the number of words learned."""
    clock = advance_clock(tables, len(lesson))
    ids: dict[str, int] = {}
    words = 0
    for word, use in lesson.uses().items():
        if leave_out and (
            word in leave_out or any(len(part) >= _SHORTEST_PART and part in leave_out for part in word.split("'"))
        ):
            continue
        row = tables.execute("SELECT id FROM words WHERE word = ?", (word,)).fetchone()
        number = row and row[0]
        if not is_word(word):
            if not row:
                query = "INSERT INTO words (word, form, state, used) VALUES (?1, ?1, ?2, ?3)"
                number = tables.execute(query, (word, MARK, clock + 1)).lastrowid
        elif use.count:  # A word that is only in the context is never added: it may have been forgotten.
            state = REVIEW if not row and not use.capital and is_typo(use.form) else KNOWN
            values = word, use.form, state, use.count, use.small, use.capital, clock + use.last
            inserted = tables.execute(_LEARN_WORD, values).lastrowid
            number = number or inserted
            words += use.count
        if number:
            ids[word] = number
    for rows in lesson.sequences(ids):
        tables.executemany(_LEARN_SEQUENCE, ((*row, clock, source) for row in each_row(rows)))
    return words


def remove_words(tables: sqlite3.Connection, words: Collection[str]) -> list[str]:
    """Their forms with an apostrophe go too. Returns those of which there was no form."""
    missing = []
    for word in words:
        removed = tables.execute("DELETE FROM words WHERE word = ?", (word,)).rowcount
        if len(word) >= _SHORTEST_PART:
            query = "DELETE FROM words WHERE instr(word, ?2) AND instr(?1 || word || ?1, ?1 || ?2 || ?1)"
            removed += tables.execute(query, ("'", word)).rowcount
        missing += [] if removed else [word]
    drop_broken_sequences(tables)
    return missing


def remove_sources(tables: sqlite3.Connection, names: Collection[str]) -> None:
    if sum(tables.execute("DELETE FROM sources WHERE name = ?", (name,)).rowcount for name in names):
        tables.execute(f"DELETE FROM sequences WHERE source != {TYPED} AND source NOT IN (SELECT id FROM sources)")
        recount(tables)
        tables.execute(f"DELETE FROM words WHERE count = 0 AND NOT added AND state IN ('{KNOWN}', '{REVIEW}')")
        drop_broken_sequences(tables)


def drop_broken_sequences(tables: sqlite3.Connection) -> None:
    gone = "({0} != 0 AND {0} NOT IN (SELECT id FROM words))"
    tables.execute(f"DELETE FROM sequences WHERE {' OR '.join(map(gone.format, ('first', 'second', 'word')))}")
    tables.execute(NEW_GENERATION)
