"""Turns blocks of text into arrays of token numbers, tokenizing each distinct piece once."""

import itertools
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.tokenizer import LINE, MARKS
from keyboard_app.language.vocabulary import LINE_ID
from model_builder.text.secrets import safe_tokens

_LINE_BREAK = "\0"
_MOST_PIECES = 2_000_000  # Past this the memo starts again, so that its memory is bounded.


def _numbering() -> defaultdict[str, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(itertools.count().__next__)


def form_numbering() -> defaultdict[str, int]:
    """The marks come first, so that they have the same numbers as in a model."""
    forms = _numbering()
    for mark in MARKS:
        forms[mark]
    return forms


def without_empty_lines(tokens: NDArray[np.int32]) -> NDArray[np.int32]:
    is_line = tokens == LINE_ID
    return tokens[np.append(True, ~(is_line[1:] & is_line[:-1]))]


class BlockEncoder:
    def __init__(self) -> None:
        self._forms = form_numbering()
        self._forms_sent = 0
        self._forget_pieces()

    def encode(self, text: str) -> tuple[NDArray[np.int32], list[str]]:
        """The tokens, with LINE before and after each line, and the forms first seen in this block."""
        if len(self._pieces) > _MOST_PIECES:
            self._forget_pieces()
        pieces = f" {_LINE_BREAK} ".join(["", *text.splitlines(), ""]).split()
        numbers = np.fromiter(map(self._pieces.__getitem__, pieces), np.intp, len(pieces))
        self._tokenize_new_pieces()

        starts = self._ends[numbers]
        sizes = self._ends[numbers + 1] - starts
        places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
        places += np.arange(len(places))
        tokens = without_empty_lines(self._tokens[places])

        new_forms = _last_keys(self._forms, len(self._forms) - self._forms_sent)
        self._forms_sent = len(self._forms)
        return tokens, new_forms

    def _forget_pieces(self) -> None:
        self._pieces = _numbering()
        # Piece n has the tokens _tokens[_ends[n] : _ends[n + 1]].
        self._ends = np.zeros(1, np.intp)
        self._tokens = np.zeros(0, np.int32)

    def _tokenize_new_pieces(self) -> None:
        new = _last_keys(self._pieces, len(self._pieces) + 1 - len(self._ends))
        found = [[LINE] if piece == _LINE_BREAK else safe_tokens(piece) for piece in new]
        tokens = np.fromiter(map(self._forms.__getitem__, itertools.chain.from_iterable(found)), np.int32)
        ends = np.fromiter(map(len, found), np.intp, len(found)).cumsum() + len(self._tokens)
        self._tokens = np.concatenate([self._tokens, tokens])
        self._ends = np.concatenate([self._ends, ends])


def _last_keys(numbered: dict[str, int], count: int) -> list[str]:
    return list(itertools.islice(reversed(numbered), count))[::-1]
