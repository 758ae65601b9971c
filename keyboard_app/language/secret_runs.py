"""Finds secrets of several pieces that need no label: seed phrases, codes in groups and account numbers.

Each piece is written as one letter, its shape, and patterns are sought in those letters:

    c  a common word                 w  any other word of 3 to 9 small letters     f  such a word of four letters
    T  a word with a capital         k  a small word and a comma                   n  a number or a bullet
    g  four or five small letters that cannot be pronounced      U, G  as f and g, in capitals
    e  a small word and a full stop, which ends a run            .  anything else
"""

import re
from collections.abc import Iterator
from itertools import chain

from keyboard_app.language.letters import fold, tidy
from keyboard_app.language.secret_mentions import is_common

_SEED_WORD = re.compile(r"(?:\d{1,2}[.)])?([A-Za-zÁÉÍÓÚáéíóúñè]{3,9})")
_UNPRONOUNCEABLE = re.compile(r"(?=[a-z]{4}$).?[^aeiouy]{3}.?|[b-df-hj-np-tv-xz]{5}")
_NUMBER = re.compile(r"[-*+•|]|.*\d.*")
_GROUP_LETTERS = 4

_NEXT_WORD = r"(?:n{0,3}[wfgce]|n{1,3}[Tk])"
_SEED_IN_LINE = re.compile(
    r"""[TUGwfgck](?=[TUGwfgcken]{11})(?:
        [wfgc]{10,}+[ke]?               # Plain words.
      | (?:n{1,3}[TUGwfgcke]){11,}+     # Numbered words.
      | k{10,}+[wfgce]                  # Words with commas between.
      | (?<!..)[TUG]{11,}+$             # A line of words with capitals.
    )""",
    re.MULTILINE | re.VERBOSE,
)
_SEED_IN_LINES = re.compile(rf"^(?:T\n{{0,2}})?(?:(?:{_NEXT_WORD}|k)++n?(?:\n{{1,2}}|\Z)){{2,}}+", re.MULTILINE)
_SEED_WORDS = 12
_MOST_COMMON_IN_SEED = 2
_MOST_REPEATS_IN_SEED = 2
# A longer run is a list of words.
_LONGEST_SEED_RUN = 50

# App passwords and recovery codes, if one of the groups cannot be pronounced.
_CODE_GROUPS = re.compile(r"[fgUG][fgUG]{2,}e?")
_FEWEST_SMALL_GROUPS = 4
# The bank's letters in an account number: GB00 BANK 0000.
_ACCOUNT_NUMBER = re.compile(r"n[UG]n")


def shape_of(piece: str) -> str:
    bare = tidy(piece.rstrip(".,"))
    if _UNPRONOUNCEABLE.fullmatch(bare.lower()):
        return "G" if bare.isupper() else "g"
    match = _SEED_WORD.fullmatch(bare)
    if not match:
        return "n" if _NUMBER.fullmatch(piece) else "."
    word = match[1]
    if not word.islower():
        return "U" if len(word) == _GROUP_LETTERS and word.isupper() else "T"
    if piece.endswith(","):
        return "k"
    if piece.endswith("."):
        return "e"
    return "c" if is_common(fold(word)) else "f" if len(word) == _GROUP_LETTERS else "w"


def lines_with_runs(lines: list[str], shapes: str) -> Iterator[int]:
    """`shapes` has a line of shapes for each of the lines."""
    yield from (number for number, _ in by_line(_ACCOUNT_NUMBER, shapes))
    yield from (number for number, groups in by_line(_CODE_GROUPS, shapes) if _is_code(groups[0]))
    for first, run in chain(by_line(_SEED_IN_LINE, shapes), by_line(_SEED_IN_LINES, shapes)):
        end = first + run[0].rstrip().count("\n") + 1
        if _is_seed_phrase(run[0], lines[first:end]):
            yield from range(first, end)


def by_line(pattern: re.Pattern[str], letters: str) -> Iterator[tuple[int, re.Match[str]]]:
    """Each match, with the line that it starts in."""
    number = position = 0
    for match in pattern.finditer(letters):
        number += letters.count("\n", position, match.start())
        position = match.start()
        yield number, match


def _is_code(groups: str) -> bool:
    return ("G" in groups and groups.rstrip("e").isupper()) or ("g" in groups and len(groups) >= _FEWEST_SMALL_GROUPS)


def _is_seed_phrase(run: str, lines: list[str]) -> bool:
    """Its words are drawn by chance, so unlike a sentence it has hardly a common word, and hardly a word twice."""
    words = run.replace("n", "").replace("\n", "")
    windows = (words[start : start + _SEED_WORDS] for start in range(len(words) - _SEED_WORDS + 1))
    return (
        len(words) <= _LONGEST_SEED_RUN
        and any(window.count("c") <= _MOST_COMMON_IN_SEED for window in windows)
        and len(set(" ".join(lines).split())) >= len(words) - _MOST_REPEATS_IN_SEED
    )
