"""Where a sentence starts, and so where a word gets a capital for its place."""

from string import digits

import regex

from keyboard_app.language.conventions import Conventions, conventions_of
from keyboard_app.language.marks import (
    CLAUSE_MARKS,
    CLOSING_BRACKETS,
    DASHES,
    EMOTICON,
    FULL_STOPS,
    OPENING_BRACKETS,
    QUOTES,
    SENTENCE_MARKS,
)

_LOOKED_AT = 100
# The last word, with any dots inside it, and the marks after it. U+FFFC stands for text that cannot be seen.
_END = regex.compile(r"(?r)((?:[\w\ufffc]+\.)*[\w\ufffc]*)((?:[^\w\ufffc]|[_\ufe0f\u200d])*)\Z")
_LAST_MARK = regex.compile(rf"(?r)(?:\.{{2,}}|[…{SENTENCE_MARKS}{CLAUSE_MARKS}])")
_INITIALS = regex.compile(r"(?:\p{L}{1,2}\.)+\p{L}")
_OPENERS = QUOTES + OPENING_BRACKETS


def starts_sentence(before: str, language: str) -> bool:
    """Whether the next word would open a sentence, once it has any space that it needs."""
    if before[-2:-1].isalnum() and before[-1] == " ":
        return False
    found = _END.search(before[-_LOOKED_AT:])
    assert found
    word, marks = found[1], EMOTICON.sub(" ", found[2])
    is_new_line = "\n" in marks or not word
    marks = marks.rpartition("\n")[2]
    if not (last := _LAST_MARK.search(marks)):
        return is_new_line
    mark, since = last[0], marks[last.end() :]
    conventions = conventions_of(language)
    if mark in FULL_STOPS:
        return bool(last.start()) or not _is_abbreviation(word, found.string[: found.start()], conventions)
    if mark in SENTENCE_MARKS:
        closer = since.lstrip()[:1] if since.lstrip()[:1] in conventions.space_before else since[:1]
        goes_on = set(CLOSING_BRACKETS + QUOTES * conventions.goes_on_after_quote)
        return closer not in goes_on
    # Speech is introduced: She said, "Hello."
    opening = since.rstrip(OPENING_BRACKETS + "".join(conventions.space_after and " "))
    return mark in ",:" and len(opening) > 1 and opening[0].isspace() and opening[-1] in QUOTES


def letter_starts_sentence(before: str, language: str) -> bool:
    """Whether a letter typed right here would, as it does not in "notes.t" or after the "#" of a tag."""
    kept = before.rstrip(_OPENERS + DASHES)
    return not kept[-1:].strip() and starts_sentence(before, language)


def _is_abbreviation(word: str, earlier: str, conventions: Conventions) -> bool:
    if word.isdigit():  # At the start of a line it numbers a list.
        return conventions.ordinal_dot and len(word) <= 2 and bool(earlier.rpartition("\n")[2].strip())
    if len(word) == 1:  # Not the end of "don't".
        return word.isalpha() and word not in conventions.one_letter_words and not earlier.endswith(("'", "’"))
    word = word.lstrip(digits)  # As in "5lbs."
    is_listed = conventions.abbreviations.has(word) and not (word.isupper() and word not in conventions.abbreviations)
    return is_listed or conventions.dotted_abbreviations.has(f"{word}.") or bool(_INITIALS.fullmatch(word))
