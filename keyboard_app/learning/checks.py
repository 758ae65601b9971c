"""What may be stored as a word, an abbreviation or a text."""

import regex

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import tidy
from keyboard_app.language.tokenizer import is_word, tokenize_piece
from keyboard_app.translation import tr

LONGEST_TEXT = 100_000
LONGEST_ABBREVIATION = 48


def storable(text: str) -> str:
    """A file name or an argument may hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def words_in(name: str) -> list[str]:
    """A name such as "Anne-Marie Lee" is stored word by word."""
    return [token for piece in storable(name).split() for token in tokenize_piece(piece) if is_word(token)]


def checked_words(name: str) -> list[str]:
    """As `words_in`, but only spaces, hyphens and the dots of titles and initials may stand between them."""
    parts = regex.split(r"\.?\s+|[-‐‑]", name.strip())
    return [_checked_word(part) for part in [part for part in parts if part] or [""]]


def _checked_word(word: str) -> str:
    word = tidy(word.strip())
    if not word or tokenize_piece(word) != [word] or not is_word(word):
        raise ForetypeError(tr("Give one word of up to 48 letters, with no symbols."))
    return word


def checked_abbreviation(abbreviation: str) -> str:
    abbreviation = abbreviation.strip()
    if len(abbreviation.split()) != 1 or len(abbreviation) > LONGEST_ABBREVIATION or not abbreviation.isprintable():
        raise ForetypeError(
            tr("An abbreviation needs 1 to {most} characters and no spaces.", most=LONGEST_ABBREVIATION)
        )
    return abbreviation


def checked_text(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise ForetypeError(tr("A snippet or phrase needs 1 to {most:,} characters.", most=LONGEST_TEXT))
    return storable(text).replace("\r\n", "\n")
