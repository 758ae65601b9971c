"""What may be stored as a word, an abbreviation or a text."""

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import tidy
from keyboard_app.language.tokenizer import is_word, tokenize_piece

LONGEST_TEXT = 100_000
LONGEST_ABBREVIATION = 48


def storable(text: str) -> str:
    """A file name or an argument may hold bytes that are not text."""
    return text.encode(errors="replace").decode()


def checked_word(word: str) -> str:
    word = tidy(word.strip())
    if not word or tokenize_piece(word) != [word] or not is_word(word):
        raise ForetypeError("Give one word of up to 48 letters, with no symbols.")
    return word


def checked_abbreviation(abbreviation: str) -> str:
    abbreviation = abbreviation.strip()
    if len(abbreviation.split()) != 1 or len(abbreviation) > LONGEST_ABBREVIATION or not abbreviation.isprintable():
        raise ForetypeError(f"An abbreviation needs 1 to {LONGEST_ABBREVIATION} characters and no spaces.")
    return abbreviation


def checked_text(text: str) -> str:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise ForetypeError(f"A snippet or phrase needs 1 to {LONGEST_TEXT:,} characters.")
    return storable(text).replace("\r\n", "\n")
