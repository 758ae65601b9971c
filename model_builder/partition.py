"""Deals the corpus's n-grams into parts that can be counted, smoothed and pruned on their own.

Every context that ends in a given word, and every shorter context that it backs off to, falls in
that word's part. So a part holds all that its probabilities depend on, but for the single words.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import LINE_ID
from model_builder.corpus import Block, Corpus
from model_builder.parallel import on_threads
from model_builder.progress import Progress
from model_builder.spool import Spool, Stored

_ROWS_PER_PART = 250_000  # Small enough to be worked on in the processor's cache.
_MOST_PARTS = 1500


@dataclass(frozen=True)
class _Dealt:
    source: int
    rows: Stored
    starts: NDArray[np.intp]  # Where each part's rows begin.


@dataclass(frozen=True)
class Parts:
    count: int
    spool: Spool
    blocks: list[_Dealt]

    def load(self, part: int) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
        """A row for each use of an n-gram, oldest word first, and the source of each."""
        rows = [self.spool.get(block.rows, *block.starts[part : part + 2]) for block in self.blocks]
        sources = np.array([block.source for block in self.blocks], np.uint32)
        return np.concatenate(rows), np.repeat(sources, list(map(len, rows)))


def deal(corpus: Corpus, ids: NDArray[np.uint32], order: int, spool: Spool, progress: Progress) -> Parts:
    uses = np.bincount(ids, corpus.uses).astype(np.int64)
    size = max(_ROWS_PER_PART, int(uses.sum()) // _MOST_PARTS)
    used = np.flatnonzero(uses)
    part_of = np.zeros(len(uses), np.uint16)
    part_of[used] = np.unique((np.cumsum(uses[used]) - 1) // size, return_inverse=True)[1]
    count = int(part_of.max()) + 1

    def deal_block(block: Block) -> _Dealt:
        tokens = ids[corpus.spool.get(block.tokens)]
        padded = np.concatenate([np.full(order - 2, LINE_ID, np.uint32), tokens])
        parts = part_of[tokens[:-1]]
        rows = sliding_window_view(padded, order)[np.argsort(parts, kind="stable")]
        starts = np.append(0, np.bincount(parts, minlength=count).cumsum())
        return _Dealt(block.source, spool.put(rows), starts)

    dealt = on_threads(deal_block, corpus.blocks)
    return Parts(count, spool, list(progress.bar("Sorting", len(corpus.blocks), dealt)))
