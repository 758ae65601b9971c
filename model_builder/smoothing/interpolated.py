"""Absolute discounting and modified Kneser-Ney, both interpolated (Chen and Goodman, 1998)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Level
from model_builder.smoothing.method import Estimate, Floats, Method

Discounts = tuple[float, ...]


@dataclass(frozen=True)
class Interpolated(Method):
    discounts: list[Discounts]  # By order.
    # Kneser-Ney: below the top order, count the words seen before an n-gram and not its uses.
    by_continuations: bool

    def estimate(self, level: Level, below: Floats) -> Estimate:
        discounts = self.discounts[level.order - 1]
        counts = level.continuations if self.by_continuations else level.count
        totals = level.total_continuations if self.by_continuations else level.total_count
        taken = discount(counts, discounts)
        left_out = np.maximum(totals - level.sum_by_context(counts), 0)
        backoff = (level.sum_by_context(taken) + discounts[0] * left_out) / totals
        return Estimate((counts - taken) / totals[level.context] + backoff[level.context] * below, backoff, below)


def discount(counts: NDArray[Any], discounts: Sequence[float]) -> Floats:
    """What is taken from a count: the nth discount from a count of n, and in proportion between."""
    return np.interp(counts, range(len(discounts) + 1), [0, *discounts])


def estimate_discounts(tallies: NDArray[np.int64], how_many: int) -> Discounts | None:
    """Equation 26 of the paper. With one discount it is Ney's n1 / (n1 + 2 n2)."""
    n = tallies.tolist()
    if not all(n[1 : how_many + 1]):
        return None
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(k - (k + 1) * y * n[k + 1] / n[k] for k in range(1, how_many + 1))
    return discounts if all(0 < value < k for k, value in enumerate(discounts, 1)) else None
