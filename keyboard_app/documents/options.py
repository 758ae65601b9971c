"""What the caller tells the readers."""

from dataclasses import dataclass
from functools import cache

from keyboard_app.language.model_file import read_model
from keyboard_app.language.vocabulary import UNKNOWN_ID, Vocabulary
from keyboard_app.resources import LANGUAGES, shipped_model


@dataclass(frozen=True)
class ReadOptions:
    author: str = ""  # Only this person's writing. Empty means everyone's.
    column: str = ""  # Of a table, or of JSON records.
    language: str = ""  # A code. It chooses the likely encodings and the vocabulary. Empty counts as English.
    vocabulary: Vocabulary | None = None  # In place of that of the language's shipped model.

    def is_word(self, word: str) -> bool:
        vocabulary = self.vocabulary or _shipped_vocabulary(self.language or "en")
        return vocabulary is not None and vocabulary.id_of(word) != UNKNOWN_ID


@cache
def _shipped_vocabulary(language: str) -> Vocabulary | None:
    return read_model(shipped_model(language)).vocabulary if language in LANGUAGES else None
