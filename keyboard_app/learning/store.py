"""Everything that one person has taught Foretype: words, sequences, snippets and phrases."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from keyboard_app.errors import ForetypeError, reason
from keyboard_app.language.tokenizer import is_word
from keyboard_app.learning import counts
from keyboard_app.learning.checks import checked_abbreviation, checked_text, checked_word, storable
from keyboard_app.learning.database import Database
from keyboard_app.learning.lesson import Lesson, spelling
from keyboard_app.learning.schema import BLOCKED, KNOWN, NEW_GENERATION, REVIEW, SOUND_WORD, TYPED, WRITTEN


@dataclass(frozen=True)
class Word:
    text: str
    count: int


@dataclass(frozen=True)
class Source:
    name: str
    words: int


class Store:
    """Safe for threads and processes. A write is on disk when it returns. With no profile, it lives in memory."""

    def __init__(self, profile: Path | None) -> None:
        self._profile = profile
        self.database = Database(profile)

    @property
    def problem(self) -> str:
        return self.database.problem

    @property
    def revision(self) -> int:
        """Changes when any process has written."""
        return self.database.revision

    def close(self) -> None:
        self.database.close()

    def words(self, search: str = "", state: str = KNOWN, limit: int = 200) -> list[Word]:
        """Those that contain `search`: itself, those that begin with it, the rest, and the latest first in each."""
        query = (
            f"SELECT {WRITTEN}, count FROM words WHERE state = ?1 AND instr(word, ?2) AND {SOUND_WORD} "
            "ORDER BY word != ?2, instr(word, ?2) > 1, used DESC LIMIT ?3"
        )
        return [Word(*row) for row in self.database.read(query, (state, spelling(storable(search.strip())), limit))]

    def add(self, name: str) -> None:
        """A name of several words, such as "Anne-Marie", is learned as if it had been typed in mid-sentence."""
        parts = name.replace("-", " ").replace(". ", " ").split()
        if len(parts) < 2:
            return self._set_state(name, KNOWN)
        words = {spelling(checked_word(part)) for part in parts}
        lesson = Lesson()
        lesson.add_name(name)
        if not words <= lesson.uses().keys():
            raise ForetypeError(f'"{name}" looks like a secret: add its words one at a time.')
        with self.database.changing() as tables:
            counts.add_lesson(tables, lesson, TYPED, lambda _: False, ())

    def block(self, word: str) -> None:
        self._set_state(word, BLOCKED)

    def unblock(self, word: str) -> None:
        self._release(word, BLOCKED, "is not blocked")

    def approve(self, word: str) -> None:
        self._release(word, REVIEW, "is not waiting for review")

    def forget(self, *words: str) -> list[str]:
        """They can be learned again, unlike blocked words. Returns those that had not been learned."""
        spellings = [spelling(storable(word.strip())) for word in words]
        if not self.database.exists():
            self.database.remove_copies()
            return spellings
        with self.database.changing(scrub=True) as tables:
            return counts.remove_words(tables, spellings)

    def erase(self) -> None:
        if self.database.exists():
            with self.database.changing(scrub=True) as tables:
                for table in ("words", "sequences", "sources", "snippets", "phrases"):
                    tables.execute(f"DELETE FROM {table}")
                tables.execute("UPDATE status SET clock = 0")
                tables.execute(NEW_GENERATION)
        if self._profile:
            self.database.remove_copies()
            drafts = self._profile / "drafts"
            for draft in (*drafts.glob("*.txt"), *drafts.glob(".foretype-*.tmp")):
                try:
                    draft.unlink(missing_ok=True)
                except OSError as error:
                    raise ForetypeError(f"Cannot erase {draft}: {reason(error)}.") from error

    def sources(self) -> list[Source]:
        return [Source(*row) for row in self._rows("SELECT name, words FROM sources ORDER BY name", str, int)]

    def remove_source(self, name: str) -> None:
        """A folder's name stands for every source in it."""
        names = [source.name for source in self.sources() if PurePath(source.name).is_relative_to(name)]
        if not names or not name:
            raise ForetypeError(f"Nothing was learned from {name}.")
        with self.database.changing(scrub=True) as tables:
            counts.remove_sources(tables, names)

    def snippets(self) -> dict[str, str]:
        return dict(self._rows("SELECT abbreviation, text FROM snippets ORDER BY abbreviation", str, str))

    def set_snippet(self, abbreviation: str, text: str | None) -> None:
        """None removes it."""
        abbreviation = checked_abbreviation(abbreviation)
        if text is not None:
            text = checked_text(text)
            with self.database.changing() as tables:
                tables.execute("INSERT OR REPLACE INTO snippets VALUES (?, ?)", (abbreviation, text))
        elif self.database.exists():
            with self.database.changing(scrub=True) as tables:
                tables.execute("DELETE FROM snippets WHERE abbreviation = ?", (abbreviation,))

    def phrases(self) -> list[str]:
        return [text for (text,) in self._rows("SELECT text FROM phrases ORDER BY id", str)]

    def add_phrase(self, text: str, place: int | None = None) -> None:
        """At the end, or at this index of `phrases`, which puts a removed one back. One that is there stays put."""
        text = checked_text(text).strip()
        with self.database.changing() as tables:
            phrases = [phrase for (phrase,) in tables.execute("SELECT text FROM phrases ORDER BY id")]
            if text not in phrases:
                later = [] if place is None else [(phrase,) for phrase in phrases[place:]]
                tables.executemany("DELETE FROM phrases WHERE text = ?", later)
                tables.executemany("INSERT INTO phrases (text) VALUES (?)", [(text,), *later])

    def remove_phrase(self, text: str) -> None:
        if self.database.exists():
            with self.database.changing(scrub=True) as tables:
                tables.execute("DELETE FROM phrases WHERE text = ?", (checked_text(text).strip(),))

    def learn(self, lessons: Sequence[Lesson], is_typo: Callable[[str], bool]) -> None:
        """What was typed on one occasion."""
        lessons = [each for each in lessons if any(use.count and is_word(word) for word, use in each.uses().items())]
        if lessons:
            with self.database.changing(routine=True) as tables:
                for lesson in lessons:
                    counts.add_lesson(tables, lesson, TYPED, is_typo, ())

    def learn_sources(
        self, lessons: Mapping[str, Lesson], is_typo: Callable[[str], bool], leave_out: Collection[str] = ()
    ) -> None:
        """Each replaces any source of its name. All are stored, or none."""
        replaced = [source.name for source in self.sources() if source.name in lessons]
        with self.database.changing(scrub=bool(replaced)) as tables:
            counts.remove_sources(tables, lessons)
            for name, lesson in lessons.items():
                source = tables.execute("INSERT INTO sources (name, words) VALUES (?, 0)", (name,)).lastrowid
                words = counts.add_lesson(tables, lesson, source or TYPED, is_typo, set(map(spelling, leave_out)))
                tables.execute("UPDATE sources SET words = ? WHERE id = ?", (words, source))

    def _rows(self, query: str, *types: type) -> list[Any]:
        """Without those that damage has given other types."""
        return [row for row in self.database.read(query) if tuple(map(type, row)) == types]

    def _set_state(self, word: str, state: str) -> None:
        word = checked_word(word)
        with self.database.changing() as tables:
            tables.execute(
                "INSERT INTO words (word, form, state, added, used) VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT (word) "
                "DO UPDATE SET form = CASE WHEN ?4 THEN ?2 ELSE form END, state = ?3, added = added OR ?4, used = ?5",
                (spelling(word), word, state, state == KNOWN, counts.advance_clock(tables, 1) + 1),
            )

    def _release(self, word: str, state: str, otherwise: str) -> None:
        word = storable(word.strip())
        if not self.database.read("SELECT 1 FROM words WHERE word = ? AND state = ?", (spelling(word), state)):
            raise ForetypeError(self.problem or f'"{word}" {otherwise}.')
        with self.database.changing() as tables:
            used = counts.advance_clock(tables, 1) + 1
            tables.execute("UPDATE words SET state = ?, used = ? WHERE word = ?", (KNOWN, used, spelling(word)))
            unused = "DELETE FROM words WHERE word = ? AND count = 0 AND NOT added"
            if tables.execute(unused, (spelling(word),)).rowcount:
                counts.drop_broken_sequences(tables)
