"""Counted n-grams, as the smoothing and pruning stages see them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

TALLIED_COUNTS = 1024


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

    # The parts of one group each need its pairs, but only one of them stores the pairs.
    is_copy: bool = False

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
    """What smoothing needs to know of the whole corpus. Those of the groups add up."""

    # [n - 1, c]: how many n-grams have the unweighted count c. The last column gathers the rest.
    of_counts: NDArray[np.int64]
    of_continuations: NDArray[np.int64]
    # By word: its weighted count and continuations, then the same unweighted.
    words: NDArray[np.float64]

    @classmethod
    def empty(cls, order: int, words: int) -> "Tallies":
        shape = order, TALLIED_COUNTS + 1
        return cls(np.zeros(shape, np.int64), np.zeros(shape, np.int64), np.zeros((4, words)))

    def add(self, other: "Tallies") -> None:
        self.of_counts[:] += other.of_counts
        self.of_continuations[:] += other.of_continuations
        self.words[:] += other.words

    def by_order(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """`of_counts` and `of_continuations`, with the rows for single words filled in."""
        uses, predecessors = self.words[2:, self.words[0] > 0]
        return np.vstack([tally(uses), self.of_counts[1:]]), np.vstack([tally(predecessors), self.of_continuations[1:]])

    def possible_tokens(self) -> NDArray[np.bool_]:
        """What probability is shared among: every word, the unknown word, and the marks that were seen."""
        possible = self.words[0] > 0
        possible[UNKNOWN_ID] = possible[FIRST_WORD_ID:] = True
        return possible

    def single_words(self, *, by_continuations: bool) -> Level:
        """The single words, as the followers of one empty context."""
        count, continuations, uses, _ = self.words
        if not by_continuations:
            continuations = count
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
