"""The cheapest errors that turn each of many words into the letters typed: a weighted edit distance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from keyboard_app.prediction.spelling.errors import (
    LONGEST_SPELLING,
    NEVER,
    TENTHS,
    WAYS,
    Errors,
    Pairs,
    code_of,
    paired,
)
from keyboard_app.prediction.spelling.symbols import SYMBOLS, encode, symbols_of

Costs = NDArray[np.float32]

_MOST_DROPPED = 5
# Each doubles the run of letters that can be dropped at one place.
_DROP_STRIDES = 1, 2, 4
_NEVER = paired((NEVER, NEVER))


def align(key: str, words: Sequence[str], errors: Errors) -> tuple[Costs, Costs]:
    """What it costs to type `key` for each whole word, and for a beginning of it. A row for each way of erring.

    NumPy's time goes on calls more than on numbers, and is least for flat arrays. So a row of the usual table is one
    array for all the words: by letters of the word used, then word, then way of erring.
    """
    typed, count = bytes(symbols_of(key)), len(words)
    width = WAYS * count
    letters = encode(words, len(key) + _MOST_DROPPED).astype(np.intp).ravel()
    pairs = letters.copy()
    pairs[count:] += letters[:-count] * SYMBOLS
    codes = {1: letters, 2: pairs[count:], 3: pairs[count:-count] * SYMBOLS + letters[2 * count :]}
    spellings = {span: errors.numbers.take(code).astype(np.intp) for span, code in codes.items()}

    # For each letter typed, the steps that end with it: letters typed, letters of the word, and the costs.
    steps = [[(1, 1, errors.wrong[symbol].take(letters))] for symbol in typed]
    for end, ending in enumerate(steps, 1):
        for length in range(1, min(end, LONGEST_SPELLING) + 1):
            for span, table in errors.respelt.get(typed[end - length : end], {}).items():
                ending.append((length, span, table.take(spellings[span])))
    for span, cost in errors.swapped.items():
        for start, swapped in _swaps(typed, span, codes[span], cost):
            steps[start + span - 1].append((span, span, swapped))

    dropped = np.zeros(WAYS * len(letters) + width, np.int16)
    dropped[width:].view(np.int32)[:] = errors.dropped.take(pairs).reshape(-1, count).cumsum(0, np.int32).ravel()
    rows = [dropped]
    for added, ending in zip(errors.added(typed).tolist(), steps, strict=True):
        row = (rows[-1].view(np.int32) + added).view(np.int16)
        for length, span, step in ending:
            ends, arriving = row[span * width :], step.view(np.int16)
            arriving += rows[-length][: -span * width]
            np.minimum(ends, arriving, out=ends)
        # Less the running cost of dropping every letter, dropping some is a running minimum.
        row -= dropped
        for stride in _DROP_STRIDES:
            ends = row[stride * width :]
            ends[:] = np.minimum(ends, row[: -stride * width])
        row += dropped
        rows.append(row)

    whole = (row - dropped).reshape(-1, width).min(axis=0) + dropped[-width:]
    return _by_way(whole), _by_way(row.reshape(-1, width).min(axis=0)) + errors.unfinished


def _swaps(typed: bytes, span: int, codes: NDArray[np.intp], cost: Pairs) -> list[tuple[int, Pairs]]:
    """Where `span` typed letters start that some word has the other way round, and the costs of that step."""
    turned = [code_of(typed[start : start + span][::-1]) for start in range(len(typed) - span + 1)]
    fits = codes.astype(np.int32) == np.array(turned, np.int32)[:, None]
    (starts,) = fits.any(axis=1).nonzero()
    return list(zip(starts.tolist(), np.where(fits[starts], cost, _NEVER), strict=True))


def _by_way(tenths: NDArray[np.int16]) -> Costs:
    return np.multiply(tenths.reshape(-1, WAYS).T, np.float32(1 / TENTHS), order="C")
