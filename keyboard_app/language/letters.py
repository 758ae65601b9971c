"""Letter case, accents and apostrophes: the spellings that count as one word."""

import re
import unicodedata

from keyboard_app.language.conventions import conventions_of

# Marks that people leave out. Indic vowel signs are letters in their own right, and stay.
_OPTIONAL = re.compile("['\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u05f3\u05f4\u064b-\u0652\u200c\u200d]")
_PLAIN_LETTERS = {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "œ": "oe", "æ": "ae"}


def tidy(word: str) -> str:
    """The word as it is stored: composed, with a straight apostrophe and no soft hyphen."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word).replace("’", "'").replace("ʼ", "'").replace("\xad", "")


def lower(word: str, language: str) -> str:
    for small, capital in conventions_of(language).case_pairs:
        word = word.replace(capital, small)
    return word.replace("İ", "i").lower()


def upper(word: str, language: str) -> str:
    conventions = conventions_of(language)
    for small, capital in conventions.case_pairs:
        word = word.replace(small, capital)
    for mark in conventions.marks_not_on_capitals:
        word = unicodedata.normalize("NFC", unicodedata.normalize("NFD", word).replace(mark, ""))
    return word.upper()


def capitalise(word: str, language: str) -> str:
    """Raise the first letter, unless the word has capitals of its own, as "iPhone" has."""
    if not word.islower():
        return word
    for small, capital in conventions_of(language).case_pairs:
        if word.startswith(small):
            return capital + word[len(small) :]
    return word[0].title() + word[1:]


def fold(text: str) -> str:
    """Drop case, accents and apostrophes from tidy text. Typed letters are matched in this form."""
    if text.isascii():
        return text.lower().replace("'", "")
    text = _OPTIONAL.sub("", unicodedata.normalize("NFD", text.casefold()))
    for letter, plain in _PLAIN_LETTERS.items():
        text = text.replace(letter, plain)
    return text
