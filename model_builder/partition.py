"""Deals the corpus's n-grams into parts that can be counted, smoothed and pruned on their own.

Every context that ends in a given word, and every shorter context that it backs off to, falls in
that word's group. So a group holds all that its probabilities depend on, but for the single words.
A group is one part, except that a very common word is split by the word before it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import LINE_ID
from model_builder.parallel import on_threads
from model_builder.progress import Progress
from model_builder.spool import Spool, Stored
from model_builder.text.corpus import Block, Corpus

ROWS_PER_PART = 150_000  # Small enough to be worked on in the processor's cache.
_MOST_PARTS = 1500


@dataclass(frozen=True)
class _Dealt:
    source: int
    rows: Stored
    starts: list[int]  # Where each part's rows begin.


@dataclass(frozen=True)
class Parts:
    groups: list[range]
    spool: Spool
    blocks: list[_Dealt]

    def load(self, part: int) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """A row for each use of an n-gram, oldest word first, and the source of each."""
        rows = [self.spool.get(block.rows, block.starts[part], block.starts[part + 1]) for block in self.blocks]
        sources = np.array([block.source for block in self.blocks], np.uint32)
        return np.concatenate(rows), np.repeat(sources, list(map(len, rows)))


def rows_of(tokens: NDArray[np.uint32], order: int) -> NDArray[np.uint32]:
    """Each token after the opening LINE, at the end of a row of `order` tokens."""
    return sliding_window_view(np.concatenate([np.full(order - 1, LINE_ID, np.uint32), tokens[1:]]), order)


def deal(corpus: Corpus, ids: NDArray[np.uint32], order: int, progress: Progress) -> Parts:
    first_part, splits, groups = _plan(np.bincount(ids, corpus.uses).astype(np.int64))

    def deal_block(block: Block) -> _Dealt:
        rows = rows_of(ids.take(corpus.spool.get(block.tokens)), order)
        last, word = rows[:, -2], rows[:, -1]
        # The start of a line has no word before it, and there any split will do.
        split_by = np.where(last == LINE_ID, word, rows[:, -3]) if order > 2 else word
        parts = (first_part.take(last) + split_by % splits.take(last)).astype(np.uint16)
        starts = [0, *np.bincount(parts, minlength=groups[-1].stop).cumsum().tolist()]
        return _Dealt(block.source, corpus.spool.put(rows[np.argsort(parts, kind="stable")]), starts)

    dealt = on_threads(deal_block, corpus.blocks)
    return Parts(groups, corpus.spool, list(progress.bar("Sorting", len(corpus.blocks), dealt)))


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
