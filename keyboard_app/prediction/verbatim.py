"""Verbatim words are those that the tokenizer would split or drop, such as C++, Jean-Luc or a phone number.

A person has one only by adding it. What has been typed of it may reach back beyond the unfinished word.
"""

from typing import NamedTuple

import regex

from keyboard_app.language.letters import fold, tidy
from keyboard_app.language.marks import HYPHENS
from keyboard_app.language.tokenizer import LONGEST_WORD, unfinished_word

LONGEST_VERBATIM = 200

_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+"
_PLAIN = regex.compile(rf"{_LETTERS}(?:['’\u05f3\u05f4]{_LETTERS})*+")
_HYPHENS = regex.compile(f"[{HYPHENS}]")
# The dot of "example.net" does not begin ".NET".
_START = regex.compile(r"(?<![\p{L}\p{N}])\S")


class Completion(NamedTuple):
    word: str
    # How many characters before the caret it takes the place of.
    replaces: int


class Reach(NamedTuple):
    """The most that any of a person's verbatim words holds, which bounds the search before the caret."""

    characters: int = 0
    spaces: int = 0


def is_verbatim(word: str) -> bool:
    return len(word) > LONGEST_WORD or not (word.isalpha() or _PLAIN.fullmatch(word))


def keeps_case(word: str) -> bool:
    """An address takes no capital at the start of a sentence. A word such as "well-kept" does, like any other."""
    return is_verbatim(word) and not (word.islower() and all(map(_PLAIN.fullmatch, _HYPHENS.split(word))))


def verbatim_key(text: str) -> str:
    """As `fold`, but an apostrophe counts: it may be all that has been typed of '90s."""
    if text.isascii():
        return text.lower()
    return "'".join(map(fold, _HYPHENS.sub("-", tidy(text)).split("'")))


def beginnings(text: str, reach: Reach) -> list[str]:
    """The ends of `text` that reach back beyond its unfinished word and may begin a word, the longest first."""
    pieces = text[-reach.characters :].split(" ")[-reach.spaces - 1 :] if reach.characters else []
    first, word_start = len(text) - len(" ".join(pieces)), len(text) - len(unfinished_word(text))
    return [text[start.start() :] for start in _START.finditer(text, first, max(first, word_start))]


def from_unfinished_word(begun: Completion, text: str) -> str:
    """The part of a begun word that takes the place of the unfinished word: "Luc", for "Jean-Luc" after "Jean-L"."""
    return rest_after(begun.word, text[-begun.replaces :].removesuffix(unfinished_word(text)))


def repeats_of(begun: list[Completion], text: str) -> set[str]:
    """The keys of the answers that would only offer these begun words again."""
    return {verbatim_key(form) for each in begun for form in (each.word, from_unfinished_word(each, text))}


def rest_after(word: str, beginning: str) -> str:
    """What `word` adds to its `beginning`, which may be longer or shorter than in the word, as "ss" is for "ß"."""
    key = verbatim_key(beginning)
    nearest_first = sorted(range(len(word) + 1), key=lambda length: abs(length - len(beginning)))
    return next((word[length:] for length in nearest_first if verbatim_key(word[:length]) == key), "")
