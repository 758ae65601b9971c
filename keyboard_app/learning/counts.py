"""Adds a text's counts to the store's tables, and takes counts out again. Each needs an open transaction."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.tokenizer import MARKS
from keyboard_app.learning.counted_text import CountedText, Use
from keyboard_app.learning.schema import KNOWN, MARK, NEW_GENERATION, REVIEW, TYPED, spelling
from keyboard_app.prediction.verbatim import is_verbatim

# Beside an apostrophe, fewer letters are an ending or an article, as in "Ann's" and "l'eau".
_SHORTEST_PART = 3
_ROWS_AT_ONCE = 20_000

_LEARN_WORD = """
INSERT INTO words (word, form, state, count, small, capital, used, occasions) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
ON CONFLICT (word) DO UPDATE SET
    form = CASE WHEN excluded.capital > 0 AND NOT added THEN excluded.form ELSE form END,
    state = excluded.state,
    count = count + excluded.count, small = small + excluded.small, capital = capital + excluded.capital,
    used = excluded.used, occasions = occasions + excluded.occasions
"""
_LEARN_SEQUENCE = """
INSERT INTO sequences (first, second, word, count, used, source) VALUES (?, ?, ?, ?, ? + ?, ?)
ON CONFLICT (first, second, word, source) DO UPDATE SET count = count + excluded.count, used = excluded.used
"""
# The casts are for values that damage has given another type.
_STORED = """
SELECT id, state, count, CAST(small AS INTEGER), CAST(capital AS INTEGER), added OR approved FROM words WHERE word = ?
"""

# Takes a word as it was written, and whether that was with a capital in mid-sentence.
IsTypo = Callable[[str, bool], bool]


class _Stored(NamedTuple):
    id: int
    state: str
    uses: int
    small: int
    capital: int
    by_hand: bool


def each_row(rows: NDArray[np.integer]) -> Iterator[tuple[int, ...]]:
    """A few at a time: Python's numbers take many times the room."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        yield from zip(*rows[start : start + _ROWS_AT_ONCE].T.tolist(), strict=True)


def recount(tables: sqlite3.Connection) -> None:
    tables.execute(
        "UPDATE words SET count = "
        "(SELECT coalesce(sum(count), 0) FROM sequences WHERE first = 0 AND second = 0 AND word = words.id)"
    )
    tables.execute("UPDATE words SET occasions = count WHERE occasions > count")
    tables.execute(NEW_GENERATION)


def advance_clock(tables: sqlite3.Connection, tokens: int) -> int:
    """Move the clock on, and return where it stood."""
    clock: int = tables.execute("SELECT clock FROM status").fetchone()[0]
    tables.execute("UPDATE status SET clock = ?", (clock + tokens,))
    return clock


def add_occasion(
    tables: sqlite3.Connection,
    texts: Iterable[CountedText],
    source: int,
    is_typo: IsTypo,
    leave_out: Collection[str] = (),
) -> int:
    """Returns the number of words learned."""
    seen: set[str] = set()
    return sum(_add_text(tables, counted, source, is_typo, leave_out, seen) for counted in texts)


def form_to_judge(form: str, small: int, is_name: bool) -> str:
    """A first capital says nothing of a word that is written small in mid-sentence. "NHS" keeps its own."""
    return spelling(form) if small and not is_name and form[1:] == form[1:].lower() else form


def _state_after(use: Use, stored: _Stored | None, is_typo: IsTypo) -> str:
    """A new word is judged, and again once its letter case in mid-sentence speaks against the verdict."""
    small, capital = (use.small + stored.small, use.capital + stored.capital) if stored else (use.small, use.capital)
    # One stray capital among many uses does not make a name.
    is_name = use.capital > 0 and capital >= small
    if stored:
        may_be_name = stored.state == REVIEW and is_name
        only_opened_sentences = stored.uses and not (stored.small or stored.capital or stored.by_hand)
        may_be_typo = stored.state == KNOWN and only_opened_sentences and use.small and not is_name
        if not (may_be_name or may_be_typo):
            return stored.state
    return REVIEW if is_typo(form_to_judge(use.form, small, is_name), is_name) else KNOWN


def _add_text(
    tables: sqlite3.Connection,
    counted: CountedText,
    source: int,
    is_typo: IsTypo,
    leave_out: Collection[str],
    seen: set[str],
) -> int:
    """`seen` gathers the words that this occasion has used."""
    clock = advance_clock(tables, len(counted))
    ids: dict[str, int] = {}
    words = 0
    for word, use in counted.uses().items():
        if leave_out and (
            word in leave_out or any(len(part) >= _SHORTEST_PART and part in leave_out for part in word.split("'"))
        ):
            continue
        row = tables.execute(_STORED, (word,)).fetchone()
        stored = _Stored(*row) if row else None
        number = stored.id if stored else None
        if word in MARKS:
            if not stored:
                query = "INSERT INTO words (word, form, state, used) VALUES (?1, ?1, ?2, ?3)"
                number = tables.execute(query, (word, MARK, clock + 1)).lastrowid
        # A verbatim word comes only by hand, and this one may have been forgotten since the text was read.
        elif not stored and is_verbatim(word):
            continue
        elif use.count:  # A word that is only in the context is never added: it may have been forgotten.
            state = _state_after(use, stored, is_typo)
            values = word, use.form, state, use.count, use.small, use.capital, clock + use.last, word not in seen
            seen.add(word)
            inserted = tables.execute(_LEARN_WORD, values).lastrowid
            number = number or inserted
            words += use.count
        if number:
            ids[word] = number
    for rows in counted.sequences(ids):
        tables.executemany(_LEARN_SEQUENCE, ((*row, clock, source) for row in each_row(rows)))
    return words


def move_to_review(tables: sqlite3.Connection, words: Iterable[str]) -> None:
    """Except those that were added or approved by hand. The user is yet to be told."""
    query = f"UPDATE words SET state = '{REVIEW}' WHERE word = ? AND state = '{KNOWN}' AND NOT (added OR approved)"
    moved = sum(tables.execute(query, (word,)).rowcount for word in words)
    tables.execute("UPDATE status SET moved = moved + ?", (moved,))
    tables.execute(NEW_GENERATION)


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
        gone = f"source != {TYPED} AND source NOT IN (SELECT id FROM sources)"
        occasions = f"SELECT count(*) FROM sequences WHERE first = 0 AND second = 0 AND word = words.id AND {gone}"
        tables.execute(f"UPDATE words SET occasions = max(occasions - ({occasions}), 1) WHERE occasions > 1")
        tables.execute(f"DELETE FROM sequences WHERE {gone}")
        recount(tables)
        tables.execute(f"DELETE FROM words WHERE count = 0 AND NOT added AND state IN ('{KNOWN}', '{REVIEW}')")
        drop_broken_sequences(tables)


def drop_broken_sequences(tables: sqlite3.Connection) -> None:
    gone = "({0} != 0 AND {0} NOT IN (SELECT id FROM words))"
    tables.execute(f"DELETE FROM sequences WHERE {' OR '.join(map(gone.format, ('first', 'second', 'word')))}")
    tables.execute(NEW_GENERATION)
