"""Deals the corpus's n-grams into parts that can be counted, smoothed and pruned on their own.

Every context that ends in a given word, and every shorter context that it backs off to, falls in
that word's group. So a group holds all that its probabilities depend on, but for the single words.
A group is one part, except that a very common word is split by the word before it.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import LINE_ID
from model_builder.dealing import Dealt, deal_rows
from model_builder.progress import Progress
from model_builder.text.corpus import Corpus

ROWS_PER_PART = 150_000  # Small enough to be worked on in the processor's cache.
_MOST_PARTS = 1500


def rows_of(tokens: NDArray[np.uint32], order: int) -> NDArray[np.uint32]:
    """Each token after the opening LINE, at the end of a row of `order` tokens."""
    return sliding_window_view(np.concatenate([np.full(order - 1, LINE_ID, np.uint32), tokens[1:]]), order)


def deal(corpus: Corpus, ids: NDArray[np.uint32], order: int, progress: Progress) -> tuple[Dealt, list[range]]:
    """A row for each use of an n-gram, oldest word first; and the parts of each group."""
    first_part, splits, groups = _plan(np.bincount(ids, corpus.uses).astype(np.int64))

    def make_rows(tokens: NDArray[np.int32]) -> tuple[NDArray[np.uint32], NDArray[np.uint16]]:
        rows = rows_of(ids.take(tokens), order)
        last, word = rows[:, -2], rows[:, -1]
        # The start of a line has no word before it, and there any split will do.
        split_by = np.where(last == LINE_ID, word, rows[:, -3]) if order > 2 else word
        return rows, (first_part.take(last) + split_by % splits.take(last)).astype(np.uint16)

    return deal_rows(corpus, make_rows, groups[-1].stop, progress), groups


def _plan(uses: NDArray[np.int64]) -> tuple[NDArray[np.uint32], NDArray[np.uint32], list[range]]:
    """By word, its first part and how many it is split into; and the parts of each group."""
    size = max(ROWS_PER_PART, int(uses.sum()) // _MOST_PARTS)
    splits = np.maximum(uses // size, 1)
    is_split = splits > 1
    starts_group = np.append(True, (np.diff(np.cumsum(uses) // size) > 0) | is_split[:-1]) | is_split
    sizes = splits[starts_group]
    firsts = np.cumsum(sizes) - sizes
    groups = [range(first, first + size) for first, size in zip(firsts.tolist(), sizes.tolist(), strict=True)]
    return firsts[np.cumsum(starts_group) - 1].astype(np.uint32), splits.astype(np.uint32), groups
