"""Counts the words and sequences of a text, without its secrets, ready to be stored."""

from array import array
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import tidy
from keyboard_app.language.secret_pieces import looks_secret
from keyboard_app.language.secrets import LINES_BACK, SecretFinder, split_lines
from keyboard_app.language.tokenizer import (
    ADDRESS,
    INNER_DOT,
    INVITE_CAPITAL,
    LINE,
    MARKS,
    NUMBER,
    UNKNOWN,
    is_address,
    tokenize_piece,
)
from keyboard_app.learning.schema import spelling
from keyboard_app.learning.verbatim_finder import VerbatimFinder

# Stands for whatever must not be learned. No sequence reaches across it.
_GAP = 0
_LINE = 1
# Of the text before, this much is searched for the start of a secret, and this much is context for sequences.
_SEARCHED_CHARACTERS = 12_000
_CONTEXT_CHARACTERS = 200
# Marks that may stand before a sentence's first word, as in "- ", "1) " and "## ", and how many of them.
_IN_BULLETS = frozenset(("–", "-", "#", ")", NUMBER, INNER_DOT))
_LONGEST_BULLET = 3
_MOST_PIECES = 200_000
_SORTED_AT_ONCE = 200_000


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


class CountedText:
    """`before` is the context of the first text added, and is not itself learned."""

    def __init__(self, before: str = "", verbatim: VerbatimFinder | None = None) -> None:
        self._verbatim = verbatim or VerbatimFinder()
        self._forms = {UNKNOWN: _GAP, LINE: _LINE}
        self._pieces: dict[str, list[int]] = {}
        self._tokens = array("i", [_GAP, _GAP])
        self._start = 0
        self._before = before[-_SEARCHED_CHARACTERS:]
        self._secrets = SecretFinder()
        self._line_starts: deque[int] = deque(maxlen=LINES_BACK)

    def add(self, text: str) -> None:
        """Each text starts a line, and goes on from the one before: a label in one may introduce the next."""
        before, self._before = self._before, ""
        if before[-1:].strip() and text[:1].strip():
            rest = text.split(None, 1)[0]
            # The end of a word or of a secret that began earlier belongs with its beginning.
            if (before[-1] + text[0]).isalnum() or looks_secret(before.split()[-1] + rest):
                before, text = before + rest, text[len(rest) :]
        lines = split_lines(before + (text or " "))
        secret = self._secrets.find(lines)
        self._take_back([number for number in secret if number < 0])
        position = -len(before)  # From the start of `text`.
        for number, line in enumerate(lines):
            if position + len(line) > -_CONTEXT_CHARACTERS:
                self._read(line, max(-position, 0), is_secret=number in secret)
            position += len(line)

    def add_name(self, name: str) -> None:
        """As if typed in mid-sentence. A name that is added by hand may well be "Pin" or "Key"."""
        self._tokens.append(_GAP)
        self._start = self._start or len(self._tokens)
        self._extend(name)

    def __len__(self) -> int:
        return max(len(self._tokens) - self._start, 0)

    def uses(self) -> dict[str, Use]:
        """By spelling. Marks are among them, and words of the context, with a count of 0."""
        tokens = np.array(self._tokens)
        learned, size = tokens[self._start :], len(self._forms)
        counts = np.bincount(learned, minlength=size).tolist()
        inside = np.bincount(learned[~self._invites_capital(tokens)[self._start - 1 : -1]], minlength=size).tolist()
        last = np.zeros(size, np.int32)
        np.maximum.at(last, learned, np.arange(1, len(learned) + 1, dtype=np.int32))
        is_present = np.bincount(tokens, minlength=size) > 0
        uses: dict[str, Use] = {}
        for form, number in sorted(self._forms.items(), key=lambda item: inside[item[1]]):
            if number == _GAP or not is_present[number]:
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
        places = np.flatnonzero(np.array([form not in MARKS for form in self._forms])[tokens]).astype(np.int32)
        places = places[places >= self._start]
        for length in (1, 2, 3):
            places = places[numbers[places - length + 1] != _GAP]
            # In parts by first word, since sorting takes many times the room of the text.
            firsts = numbers[places - length + 1]
            edges = np.unique(np.sort(firsts)[::_SORTED_AT_ONCE]).tolist()
            for low, high in pairwise([*edges, np.inf]):
                yield self._counted(numbers, places[(firsts >= low) & (firsts < high)], length)

    def _invites_capital(self, tokens: NDArray[np.int32]) -> NDArray[np.bool]:
        """For each token, whether a word after it would open a sentence."""
        invites = np.array([form in INVITE_CAPITAL for form in self._forms])[tokens]
        is_bullet = np.array([form in _IN_BULLETS for form in self._forms])[tokens]
        for _ in range(_LONGEST_BULLET):
            invites[1:] |= invites[:-1] & is_bullet[1:]
        return invites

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

    def _read(self, line: str, context: int, *, is_secret: bool) -> None:
        """The first `context` characters of the line came before the text."""
        self._tokens.append(_LINE)
        self._line_starts.append(len(self._tokens))
        # Shouting says nothing about how a word is written.
        is_shouted = line.isupper() and len(line.split()) > 2
        if not self._start and context < len(line):
            self._extend("" if is_secret else line[:context], is_shouted=is_shouted)
            self._start, line = len(self._tokens), line[context:]
        if is_secret:
            self._tokens.append(_GAP)
        else:
            self._extend(line, is_shouted=is_shouted)

    def _extend(self, text: str, *, is_shouted: bool = False) -> None:
        for prose, word in self._verbatim.split(text):
            pieces = prose.split()
            if is_shouted:
                pieces = [piece if looks_secret(piece) else piece.lower() for piece in pieces]
            self._tokens.extend(chain.from_iterable(self._pieces.get(piece) or self._piece(piece) for piece in pieces))
            if word:
                self._tokens.append(self._forms.setdefault(tidy(word), len(self._forms)))

    def _take_back(self, lines: list[int]) -> None:
        """Blanks lines that were read before their label came. The last line read is -1."""
        for line in lines:
            if -line <= len(self._line_starts):
                start = self._line_starts[line]
                end = self._line_starts[line + 1] - 1 if line < -1 else len(self._tokens)
                self._tokens[start:end] = array("i", [_GAP]) * (end - start)

    def _piece(self, piece: str) -> list[int]:
        if len(self._pieces) > _MOST_PIECES:
            self._pieces.clear()
        tokens = [ADDRESS] if is_address(piece) else [UNKNOWN] if looks_secret(piece) else tokenize_piece(piece)
        numbers = self._pieces[piece] = [self._forms.setdefault(token, len(self._forms)) for token in tokens]
        return numbers
