"""Counted n-grams, as the smoothing and pruning stages see them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

TALLIED_COUNTS = 64


@dataclass(frozen=True)
class Level:
    """One part's n-grams of one order. Counts are weighted by source, so they need not be whole."""

    # By context. Its words, newest first, a row for each place:
    context_words: NDArray[np.uint32]
    # The totals include followers that were left out as too rare, which each count 1 or less.
    total_count: NDArray[np.float32]
    total_continuations: NDArray[np.float32]

    # By n-gram:
    context: NDArray[np.int32]
    word: NDArray[np.int32]
    # Its place in the level below once its oldest word is dropped. For a pair, that is its word.
    shorter: NDArray[np.int32]
    count: NDArray[np.float32]
    # Kneser-Ney's count: how many different words were seen before it.
    continuations: NDArray[np.float32]
    uses: NDArray[np.float32]  # Its count, unweighted.

    @property
    def order(self) -> int:
        return len(self.context_words) + 1

    @property
    def contexts(self) -> int:
        return len(self.total_count)

    def sum_by_context(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.bincount(self.context, values, self.contexts).astype(np.float64, copy=False)


@dataclass(frozen=True)
class Tallies:
    """What smoothing needs to know of the whole corpus. Those of the parts add up."""

    # [n - 1, c]: how many n-grams have the unweighted count c. The last column gathers the rest.
    of_counts: NDArray[np.int64]
    of_continuations: NDArray[np.int64]
    # By word: its weighted count and continuations, then the same unweighted.
    words: NDArray[np.float64]

    def __add__(self, other: "Tallies") -> "Tallies":
        return Tallies(
            self.of_counts + other.of_counts,
            self.of_continuations + other.of_continuations,
            self.words + other.words,
        )

    def single_words(self) -> Level:
        """The single words, as the followers of one empty context. This completes the tallies."""
        count, continuations, uses, predecessors = self.words
        self.of_counts[0], self.of_continuations[0] = tally(uses), tally(predecessors)
        seen = np.flatnonzero(count).astype(np.int32)
        return Level(
            context_words=np.zeros((0, 1), np.uint32),
            total_count=count.sum(keepdims=True).astype(np.float32),
            total_continuations=continuations.sum(keepdims=True).astype(np.float32),
            context=np.zeros_like(seen),
            word=seen,
            shorter=seen,
            count=count[seen].astype(np.float32),
            continuations=continuations[seen].astype(np.float32),
            uses=uses[seen].astype(np.float32),
        )


def tally(counts: NDArray[Any]) -> NDArray[np.int64]:
    return np.bincount(np.minimum(counts, TALLIED_COUNTS).astype(np.intp, copy=False), minlength=TALLIED_COUNTS + 1)
