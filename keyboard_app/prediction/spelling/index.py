"""Narrows the whole vocabulary to the few words that are worth aligning with the letters typed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import FIRST_WORD_ID
from keyboard_app.prediction.ranking import Scores
from keyboard_app.prediction.spelling.sounds import Sounds
from keyboard_app.prediction.spelling.symbols import EDGE, Symbols, encode

Counts = NDArray[np.uint8]

_PLACES = 8  # A bit for each, in one byte.
_GRID_SIDE = 6
_LETTERS_HEARD = 15
_WORDS_AT_ONCE = 2048  # Keeps the peak of memory low.
_SHORTLIST = 128
_SAMPLE_STEP = 16

# Rough costs, in halvings of a word's score.
_MISSED = 4  # A letter or a sound.
_OTHER_FIRST_LETTER = 3
_SOUND_OF_LENGTH = 2  # A letter of length costs 1.
_FORGIVEN_BY_SOUND = 3  # For each letter missed, if the sounds agree.


class Shortlist(NamedTuple):
    ids: NDArray[np.intp]
    # How many of the sounds typed each word lacks, and how many others it has.
    sounds_missed: Counts
    sounds_over: NDArray[np.int8]


class _Places:
    """Where each symbol stands in each word, in twelve bytes a word.

    Imagine the symbols laid out in a grid of six rows and six columns. For each row, and each column, a word has one
    byte, whose bits mark the places that hold a symbol from that row or column. A symbol stands wherever the bits of
    both its row and its column are set. That takes a third of the memory of a byte for each of the 36 cells.
    """

    def __init__(self, size: int) -> None:
        self._columns, self._rows = np.zeros((2, _GRID_SIDE, size), np.uint8)

    def store(self, part: slice, words: Symbols) -> None:
        bits = (1 << np.arange(_PLACES, dtype=np.uint8))[:, None] * (words != EDGE)
        rows = words // _GRID_SIDE
        columns = words - rows * _GRID_SIDE  # NumPy's % is several times slower.
        rows -= rows // _GRID_SIDE * _GRID_SIDE
        for masks, positions in ((self._columns, columns), (self._rows, rows)):
            for position, mask in enumerate(masks):
                np.bitwise_or.reduce((positions == position).view(np.uint8) * bits, out=mask[part])

    def of(self, symbol: int, out: Counts) -> Counts:
        return np.bitwise_and(
            self._columns[symbol % _GRID_SIDE], self._rows[symbol // _GRID_SIDE % _GRID_SIDE], out=out
        )

    def shared(self, symbols: list[int], spare: Counts, matched: Counts) -> Counts:
        """How many of `symbols` each word's beginning has: a bit-parallel longest common subsequence."""
        free = np.full(len(spare), 255, np.uint8)
        for symbol in symbols:
            self.of(symbol, matched)
            matched &= free
            np.bitwise_xor(free, matched, out=spare)
            free += matched
            free |= spare
        np.invert(free, out=free)
        if (beyond := _PLACES - len(symbols) - 2) > 0:  # Two letters may have been dropped.
            free &= 255 >> beyond
        return np.bitwise_count(free, out=free)


class Index:
    def __init__(self, keys: Sequence[str], language: str) -> None:
        self._sounds = Sounds(language)
        self._letters, self._outlines = _Places(len(keys)), _Places(len(keys))
        self._lengths, self._outline_lengths = np.zeros((2, len(keys)), np.int8)
        for start in range(0, len(keys), _WORDS_AT_ONCE):
            part = slice(start, start + _WORDS_AT_ONCE)
            words = encode(keys[part], _LETTERS_HEARD)
            outlines = self._sounds.outlines(words, _PLACES)
            self._letters.store(part, words[:_PLACES])
            self._outlines.store(part, outlines)
            self._lengths[part] = (words != EDGE).sum(axis=0, dtype=np.int8)
            self._outline_lengths[part] = (outlines != EDGE).sum(axis=0, dtype=np.int8)

    def shortlist(self, key: str, scores: Scores) -> Shortlist:
        """The likeliest of the words that look or sound like `key`. None has a score of 0."""
        word = encode([key], _LETTERS_HEARD)
        letters = [symbol for symbol in word[:, 0].tolist() if symbol != EDGE]
        outline = [symbol for symbol in self._sounds.outlines(word, _PLACES)[:, 0].tolist() if symbol != EDGE]
        merits, sounds = self._likeness(letters, outline)
        # A float's exponent is its logarithm, near enough, and far quicker to get.
        merits += np.right_shift(scores.view(np.uint32), 23, out=np.empty_like(merits), casting="unsafe")

        mark = 0 if len(merits) < _SHORTLIST * _SAMPLE_STEP else _pass_mark(merits)
        ids = (merits[FIRST_WORD_ID:] >= mark).nonzero()[0] + FIRST_WORD_ID
        ids = ids[scores.take(ids) > 0]
        ids = ids.take((~merits.take(ids)).argsort(kind="stable")[:_SHORTLIST])
        sounds = sounds.take(ids)
        return Shortlist(ids, len(outline) - sounds, self._outline_lengths.take(ids) - sounds.view(np.int8))

    def _likeness(self, letters: list[int], outline: list[int]) -> tuple[Counts, Counts]:
        """Each word's rough costs taken from a constant, and how many of the sounds it has.

        Every step passes over all the words, so they share a few arrays, which then stay in the processor's cache.
        """
        spare, other = np.empty((2, len(self._lengths)), np.uint8)
        sounds = self._outlines.shared(outline, spare, other)
        merits = self._letters.shared(letters[:_PLACES], spare, other)

        _nearness(self._outline_lengths, len(outline), other)
        other += sounds
        sounds_alike = np.equal(other, len(outline) + 2, out=spare.view(np.bool_)).nonzero()[0]
        forgiven = (min(len(letters), _PLACES) - merits.take(sounds_alike)) * _FORGIVEN_BY_SOUND
        other -= sounds
        other *= _SOUND_OF_LENGTH

        merits += sounds
        merits *= _MISSED
        merits[sounds_alike] += forgiven
        merits += other
        merits += _nearness(self._lengths, len(letters), other)
        self._letters.of(letters[0], other)
        other &= 1
        other *= _OTHER_FIRST_LETTER
        merits += other
        return merits, sounds


def _pass_mark(merits: Counts) -> int:
    """The merit that about twice as many words reach as are needed. A sample shows it for a fraction of the work."""
    reaching = np.bincount(merits[::_SAMPLE_STEP])[::-1].cumsum()
    return len(reaching) - 1 - int(reaching.searchsorted(2 * _SHORTLIST // _SAMPLE_STEP))


def _nearness(lengths: NDArray[np.int8], length: int, out: Counts) -> Counts:
    """2 for the same length, 1 for one more or less, and 0 for any other: a far longer word may be unfinished."""
    np.subtract(lengths.view(np.uint8), (length - 1) % 256, out=out)
    np.less(out, 3, out=out.view(np.bool_))
    out += (lengths == length).view(np.uint8)
    return out
