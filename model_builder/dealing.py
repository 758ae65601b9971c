"""Deals rows that are made block by block into parts, each of which can then be loaded on its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model_builder.parallel import on_threads
from model_builder.progress import Progress
from model_builder.spool import Spool, Stored
from model_builder.text.corpus import Block, Corpus


@dataclass(frozen=True)
class _DealtBlock:
    source: int
    rows: Stored
    starts: list[int]  # Where each part's rows begin.


@dataclass(frozen=True)
class Dealt:
    spool: Spool
    blocks: list[_DealtBlock]

    def load(self, part: int) -> tuple[list[NDArray[Any]], NDArray[np.uint32]]:
        """The part's rows from each block, by source and otherwise in their order; and each row's source."""
        rows = [self.spool.get(block.rows, block.starts[part], block.starts[part + 1]) for block in self.blocks]
        sources = np.array([block.source for block in self.blocks], np.uint32)
        return rows, np.repeat(sources, list(map(len, rows)))


def deal_rows(
    corpus: Corpus,
    make_rows: Callable[[NDArray[np.int32]], tuple[NDArray[Any], NDArray[np.uint16]]],
    parts: int,
    progress: Progress,
) -> Dealt:
    """`make_rows` gives the rows for a block's tokens, and the part of each."""
    spool = corpus.spool

    def deal(block: Block) -> _DealtBlock:
        rows, homes = make_rows(spool.get(block.tokens))
        starts = [0, *np.bincount(homes, minlength=parts).cumsum().tolist()]
        return _DealtBlock(block.source, spool.put(rows[np.argsort(homes, kind="stable")]), starts)

    blocks = sorted(corpus.blocks, key=lambda block: block.source)
    return Dealt(spool, list(progress.bar("Sorting", len(blocks), on_threads(deal, blocks))))
