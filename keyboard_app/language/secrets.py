"""Finds what must never be learned. It is coarse: a lost sentence costs nothing, and a leaked password does.

A line that speaks of a secret goes whole, with the lines that it introduces. Lines are slow to judge, so each distinct
piece of text gets two letters, its role and its shape, and patterns of those letters pick the lines worth judging.
"""

import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, chain, product
from typing import NamedTuple

from keyboard_app.language.secret_labels import label_index, split_tokens
from keyboard_app.language.secret_mentions import Line
from keyboard_app.language.secret_pieces import looks_secret
from keyboard_app.language.secret_runs import by_line, lines_with_runs, shape_of

# A text with no line breaks is judged in stretches, so that one mention does not cost all of it.
_LONGEST_LINE = 2000
_STRETCH = re.compile(rf".{{1,{_LONGEST_LINE}}}\S*\s*", re.DOTALL)
# How far back a secret can begin: a seed phrase with a word on every other line.
LINES_BACK = 50
_LOOSE_LINES_BEFORE_LABEL = 3
_SENTENCES_BEFORE_SECRET = 2
_SENTENCES_IN_LIST = 12
_MOST_PIECES = 500_000
_RECENT_PIECES = 10_000

# Roles: "L" may hold a label, "a" may be the last word but one of a label, "z" its last word, and "b" either.
_MAY_MENTION = re.compile(r"L|[ab](?=[zb])")
_SIGN_IN_PIECE = re.compile(r"[/|]$|-[a-zA-Z]$|--[a-z]|[^@]++@")
_PIECE = re.compile(r"\S+")
_AROUND_WORD = '.,:;!?()"“”'


def mentions_secret(text: str) -> bool:
    return any(
        _MAY_MENTION.search("".join(map(_recent_role, line.split()))) and Line(line).mentions_secret()
        for line in split_lines(text)
    )


def secret_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each stretch of `text` that must not be learned, in order and apart."""
    lines = split_lines(text)
    secret = SecretFinder().find(lines)
    pieces = set(filter(looks_secret, set(text.split())))
    spans: list[tuple[int, int]] = []
    for number, (line, start) in enumerate(zip(lines, accumulate(map(len, lines), initial=0), strict=False)):
        if number not in secret:
            spans += [(start + it.start(), start + it.end()) for it in _PIECE.finditer(line) if it[0] in pieces]
        elif line.strip():
            spans.append((start, start + len(line.rstrip())))
    return spans


def split_lines(text: str) -> list[str]:
    """With their line breaks. A very long line comes as several, cut between words."""
    lines = text.splitlines(keepends=True)
    if max(map(len, lines), default=0) <= _LONGEST_LINE:
        return lines
    return [part for line in lines for part in _STRETCH.findall(line)]


class FinderState(NamedTuple):
    """All that a finder carries from one part of a text to the next."""

    # The last `LINES_BACK` lines.
    earlier: list[str]
    # A mention whose secret may be yet to come. Mostly there is none.
    introduction: "_Introduction | None" = None


class SecretFinder:
    """Reads one text, which may come in parts."""

    def __init__(self) -> None:
        self._letters = _PieceLetters()
        self.start_text()

    def start_text(self) -> None:
        """Turns to another text."""
        self._earlier: list[str] = []
        self._introduction: _Introduction | None = None

    @property
    def state(self) -> FinderState:
        """Another finder, in any process, can go on from it."""
        return FinderState(self._earlier, self._introduction)

    @state.setter
    def state(self, state: FinderState) -> None:
        self._earlier, self._introduction = state

    def find(self, lines: list[str]) -> set[int]:
        """The places of the secret ones among `lines`, from `split_lines`. -1 is the last line of the part before."""
        first = len(self._earlier)
        lines = self._earlier + lines
        self._earlier = lines[-LINES_BACK:]
        letters_of = self._letters.__getitem__
        letters = "\n\n".join(["".join(map(letters_of, line.split())) for line in lines])
        roles, shapes = letters[::2], letters[1::2]
        suspects = set(_suspects(lines, roles))
        secret = chain(self._announced(lines, first, suspects), lines_with_runs(lines, shapes))
        return {number - first for number in secret}

    def without_secret_lines(self, text: str) -> str:
        lines = split_lines(text)
        secret = self.find(lines)
        return "".join("\n" if number in secret else line for number, line in enumerate(lines))

    def _announced(self, lines: list[str], first: int, suspects: set[int]) -> Iterator[int]:
        for number in range(first, len(lines)):
            if not (self._introduction or number in suspects):
                continue
            if lines[number].isspace():
                if self._introduction:
                    self._introduction.pass_blank_line()
                continue
            line = Line(lines[number])
            if number in suspects and line.mentions_secret():
                is_in_list = self._introduction is not None and self._introduction.is_in_list()
                self._introduction = _Introduction(line, is_cut=_is_cut(lines[number]), is_in_list=is_in_list)
                yield from range(_start_of_secret(lines, number, line), number + 1)
                continue
            if (self._introduction and self._introduction.covers(line)) or line.is_sign_in():
                yield number
            if self._introduction and self._introduction.is_over():
                self._introduction = None


class _Introduction:
    """Follows the lines after a mention for as long as they may hold its secret."""

    def __init__(self, mention: Line, *, is_cut: bool, is_in_list: bool) -> None:
        self._mention = self._previous = mention
        self._lines_seen = 0
        self._items = _SENTENCES_IN_LIST if is_in_list else 0
        self._is_given = mention.gives_secret()
        self._leads_on = is_cut or mention.leads_on()
        self._sentences_left = 0 if self._is_given else _SENTENCES_BEFORE_SECRET

    def covers(self, line: Line) -> bool:
        # Lists in documents lose their bullets when read, so sentences straight under a heading may be its items.
        if not self._lines_seen and self._mention.may_head_list() and line.is_whole_sentence():
            self._items = _SENTENCES_IN_LIST
        is_covered = self.is_in_list() or line.is_entry() or self._is_continued_by(line)
        self._previous, self._lines_seen = line, self._lines_seen + 1
        self._sentences_left -= not is_covered
        return is_covered

    def is_in_list(self) -> bool:
        return self._lines_seen < self._items

    def pass_blank_line(self) -> None:
        self._items = 0

    def is_over(self) -> bool:
        return self._sentences_left < 0

    def _is_continued_by(self, line: Line) -> bool:
        if self._lines_seen:  # What a heading introduces may itself run over to a second line.
            return self._lines_seen == 1 and self._leads_on and _is_wrapped(self._previous, line)
        is_answer = self._mention.is_finished() and not self._is_given and line.may_be_answer()
        return self._leads_on or is_answer or _is_wrapped(self._mention, line)


def _suspects(lines: list[str], roles: str) -> Iterator[int]:
    """The lines that may mention a secret."""
    for number, match in by_line(_MAY_MENTION, roles):
        if match[0] == "L":
            yield number
            continue
        place = match.start() - roles.rfind("\n", 0, match.start()) - 1
        pair = lines[number].split(None, place + 2)[place : place + 2]
        if not label_index().endings.isdisjoint(product(*map(_terms_in, pair))):
            yield number


def _terms_in(piece: str) -> list[str]:
    return [term for token in split_tokens(piece) for term in label_index().terms_of(token)]


def _start_of_secret(lines: list[str], number: int, mention: Line) -> int:
    """The first line to skip for the mention in this one, since a secret may stand before its label."""
    start = number
    if number and (_is_cut(lines[number - 1]) or _is_wrapped(Line(lines[number - 1]), mention)):
        start -= 1
    if not mention.gives_secret():
        earlier = [place for place in range(max(number - LINES_BACK, 0), start) if not lines[place].isspace()]
        for place in reversed(earlier[-_LOOSE_LINES_BEFORE_LABEL:]):
            line = Line(lines[place])
            if not (line.is_short() and line.is_entry()) or line.text.endswith(","):  # A comma ends a greeting.
                break
            start = place
    return start


def _is_cut(line: str) -> bool:
    return len(line) >= _LONGEST_LINE and not line.endswith("\n")


def _is_wrapped(line: Line, following: Line) -> bool:
    return not line.is_finished() and following.text[:1].islower()


class _PieceLetters(dict[str, str]):
    def __missing__(self, piece: str) -> str:
        if len(self) > _MOST_PIECES:
            self.clear()
        bare = piece.strip(_AROUND_WORD)
        role = self[bare][0] if bare and bare != piece else _role(piece)
        letters = self[piece] = sys.intern(role + shape_of(piece))  # Shared, and so quicker to fetch.
        return letters


def _role(piece: str) -> str:
    if _SIGN_IN_PIECE.match(piece):
        return "L"
    index = label_index()
    goes_on = ends = False
    for token in split_tokens(piece):
        if terms := index.terms_of(token):
            is_last = not index.last_terms.isdisjoint(terms)
            if not index.whole_terms.isdisjoint(terms) or (goes_on and is_last):
                return "L"
            ends = ends or is_last
            goes_on = goes_on or not index.next_to_last_terms.isdisjoint(terms)
    return "b" if goes_on and ends else "a" if goes_on else "z" if ends else "."


_recent_role = lru_cache(_RECENT_PIECES)(_role)
