"""Counts the words and sequences of a text, without its secrets, ready to be stored."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import lower, tidy
from keyboard_app.language.tokenizer import (
    ADDRESS,
    INVITE_CAPITAL,
    LINE,
    UNKNOWN,
    is_address,
    is_word,
    tokenize_piece,
)
from keyboard_app.learning.secrets import hide_by_context, looks_secret

# Stands for whatever must not be learned. No sequence reaches across it.
_GAP = 0
_LINE = 1
_CONTEXT_CHARACTERS = 200
_MOST_PIECES = 200_000
_SORTED_AT_ONCE = 200_000


def spelling(token: str) -> str:
    """What a word is stored under, whatever its case."""
    return lower(tidy(token), "")


@dataclass
class Use:
    """How one text used one word."""

    form: str
    count: int = 0
    # Uses in mid-sentence, without and with a capital.
    small: int = 0
    capital: int = 0
    # Tokens from the start of the text to its last use.
    last: int = 0


class Lesson:
    """`before` is the context of the first text added, and is not itself learned."""

    def __init__(self, before: str = "") -> None:
        self._forms = {UNKNOWN: _GAP, LINE: _LINE}
        self._pieces: dict[str, list[int]] = {}
        self._tokens = array("i", [_GAP, _GAP])
        self._start = 0
        self._before = before[-_CONTEXT_CHARACTERS:]

    def add(self, text: str) -> None:
        before, self._before = self._before, ""
        if before[-1:].strip() and text[:1].strip():
            rest = text.split(None, 1)[0]
            # The end of a word or of a secret that began earlier belongs with its beginning.
            if (before[-1] + text[0]).isalnum() or looks_secret(before.split()[-1] + rest):
                before, text = before + rest, text[len(rest) :]
            else:
                before += " "
        if not self._start:
            self._read(f"{before} ")
            self._start = len(self._tokens)
            del self._tokens[2:]
        self._read(before + text or " ")  # Together, as "password:" may end the one and its secret begin the other.

    def __len__(self) -> int:
        return max(len(self._tokens) - self._start, 0)

    def uses(self) -> dict[str, Use]:
        """By spelling. Marks are among them, and words of the context, with a count of 0."""
        tokens = np.array(self._tokens)
        learned, size = tokens[self._start :], len(self._forms)
        invites = np.array([form in INVITE_CAPITAL for form in self._forms])
        counts = np.bincount(learned, minlength=size).tolist()
        inside = np.bincount(learned[~invites[tokens[self._start - 1 : -1]]], minlength=size).tolist()
        last = np.zeros(size, np.int32)
        np.maximum.at(last, learned, np.arange(1, len(learned) + 1, dtype=np.int32))
        uses: dict[str, Use] = {}
        for form, number in sorted(self._forms.items(), key=lambda item: inside[item[1]]):
            if number == _GAP:
                continue
            word = spelling(form)
            use = uses.setdefault(word, Use(form))
            use.count += counts[number]
            use.last = max(use.last, last.item(number))
            if form == word:
                use.small += inside[number]
            else:
                use.form = form
                use.capital += inside[number]
        return uses

    def sequences(self, ids: dict[str, int]) -> Iterator[NDArray[np.int32]]:
        """Rows of first, second, word, count and last use, for lengths 1 to 3. Words not in `ids` are gaps."""
        tokens = np.array(self._tokens)
        numbers = np.array([ids.get(spelling(form), _GAP) for form in self._forms], np.int32)[tokens]
        places = np.flatnonzero(np.array([is_word(form) for form in self._forms])[tokens]).astype(np.int32)
        places = places[places >= self._start]
        for length in (1, 2, 3):
            places = places[numbers[places - length + 1] != _GAP]
            # In parts by first word, since sorting takes many times the room of the text.
            firsts = numbers[places - length + 1]
            edges = np.unique(np.sort(firsts)[::_SORTED_AT_ONCE]).tolist()
            for low, high in pairwise([*edges, np.inf]):
                yield self._counted(numbers, places[(firsts >= low) & (firsts < high)], length)

    def _counted(self, numbers: NDArray[np.int32], places: NDArray[np.int32], length: int) -> NDArray[np.int32]:
        columns = [numbers[places - back] for back in range(length)]
        order = np.lexsort(columns)
        ordered = np.stack(columns[::-1], axis=1)[order]
        ends = np.flatnonzero(np.append((ordered[1:] != ordered[:-1]).any(axis=1), True))
        rows = np.zeros((len(ends), 5), np.int32)
        rows[:, 3 - length : 3] = ordered[ends]
        rows[:, 3] = np.diff(ends, prepend=-1)
        rows[:, 4] = places[order[ends]] - self._start + 1
        return rows

    def _read(self, text: str) -> None:
        for line in hide_by_context(text).splitlines():
            pieces = line.split()
            if len(pieces) > 2 and line.isupper():  # Shouting says nothing about how a word is written.
                pieces = [piece if looks_secret(piece) else piece.lower() for piece in pieces]
            self._tokens.append(_LINE)
            self._tokens.extend(chain.from_iterable(self._pieces.get(piece) or self._piece(piece) for piece in pieces))

    def _piece(self, piece: str) -> list[int]:
        if len(self._pieces) > _MOST_PIECES:
            self._pieces.clear()
        tokens = [ADDRESS] if is_address(piece) else [UNKNOWN] if looks_secret(piece) else tokenize_piece(piece)
        numbers = self._pieces[piece] = [self._forms.setdefault(token, len(self._forms)) for token in tokens]
        return numbers
