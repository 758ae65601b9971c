"""Counts n-grams exactly, by source and in all.

They are dealt into parts by their first word. No two parts share an n-gram, so each is counted
and boiled down to tallies on its own, and the full list of n-grams is never held.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import LINE_ID
from model_builder.dealing import deal_rows
from model_builder.parallel import on_threads
from model_builder.progress import Progress
from model_builder.report.tally import TOP, NgramTally
from model_builder.report.words import GAP, PASSED_OVER, Words
from model_builder.text.corpus import Corpus

ORDERS = (1, 2, 3, 4)
ALL_SOURCES = -1
ROWS_PER_PART = 200_000
_MOST_PARTS = 1000

Tallies = defaultdict[tuple[int, int], NgramTally]  # By source and order.


def count_ngrams(corpus: Corpus, words: Words, progress: Progress) -> Tallies:
    size = max(ROWS_PER_PART, int(words.uses.sum()) // _MOST_PARTS)
    part_of = np.unique(np.cumsum(words.uses) // size, return_inverse=True)[1].astype(np.uint16)
    parts = int(part_of[-1]) + 1

    def make_rows(tokens: NDArray[np.int32]) -> tuple[NDArray[np.int32], NDArray[np.uint16]]:
        """For each use of a word: its line in the block, the word, and those that follow."""
        numbers = words.of_form.take(tokens)
        kept = numbers != PASSED_OVER
        lines = np.cumsum(tokens == LINE_ID, dtype=np.int32)[kept]
        numbers = numbers[kept]
        places = np.flatnonzero(numbers != GAP)
        # A block ends in a gap, so clipping gives gaps beyond it.
        rows = np.stack([lines[places], *(numbers.take(places + n - 1, mode="clip") for n in ORDERS)], axis=1)
        return rows, part_of.take(numbers[places])

    dealt = deal_rows(corpus, make_rows, parts, progress)

    def count(part: int) -> Tallies:
        pieces, sources = dealt.load(part)
        # Number the lines afresh, so that those of different blocks differ.
        lines = np.cumsum(np.concatenate([np.diff(piece[:, 0], prepend=0) != 0 for piece in pieces]))
        return _count_part(np.concatenate([piece[:, 1:] for piece in pieces]), lines, sources, words)

    tallies: Tallies = defaultdict(NgramTally)
    for found in progress.bar("Counting", parts, on_threads(count, range(parts))):
        for key, tally in found.items():
            tallies[key].add(tally)
    return tallies


def _count_part(
    rows: NDArray[np.int32], lines: NDArray[np.int64], sources: NDArray[np.uint32], words: Words
) -> Tallies:
    tallies: Tallies = defaultdict(NgramTally)
    alive, numbers = np.arange(len(rows)), np.zeros(len(rows), np.int64)
    ngrams, foreign = np.zeros((1, 0), np.int32), np.zeros(1, bool)
    for order in ORDERS:
        last = rows[alive, order - 1]
        goes_on = last != GAP
        alive = alive[goes_on]
        if not len(alive):
            break
        # The number of its beginning and its last word make an exact key, which sorts by spelling.
        keys, numbers = np.unique(numbers[goes_on] << 32 | last[goes_on], return_inverse=True)
        heads, tails = keys >> 32, keys.astype(np.int32)
        ngrams, foreign = np.column_stack([ngrams[heads], tails]), foreign[heads] | words.foreign[tails]

        cells, owners = lines[alive] << 32 | numbers, sources[alive]
        filled = 0
        for start, stop in pairwise([0, *(np.flatnonzero(np.diff(owners)) + 1).tolist(), len(owners)]):
            seen, counts = np.unique(numbers[start:stop], return_counts=True)
            own = 1 + int(np.count_nonzero(np.diff(np.sort(cells[start:stop]))))
            tallies[int(owners[start]), order] = _tally(seen, counts, own, ngrams, foreign)
            filled += own
        tallies[ALL_SOURCES, order] = _tally(np.arange(len(keys)), np.bincount(numbers), filled, ngrams, foreign)
    return tallies


def _tally(
    seen: NDArray[Any], counts: NDArray[Any], cells: int, ngrams: NDArray[np.int32], foreign: NDArray[np.bool_]
) -> NgramTally:
    ordered = np.sort(counts)
    frequencies, distinct = np.unique(ordered, return_counts=True)
    least = ordered[-TOP:][0]
    best = np.concatenate([np.flatnonzero(counts > least), np.flatnonzero(counts == least)[:TOP]])
    foreign_counts = counts[foreign[seen]]
    return NgramTally(
        Counter(dict(zip(frequencies.tolist(), distinct.tolist(), strict=True))),
        len(foreign_counts),
        int(foreign_counts.sum()),
        cells,
        list(zip(counts[best].tolist(), ngrams[seen[best]].tolist(), strict=True)),
    )
