"""Interpolated modified Kneser-Ney (Chen and Goodman, 1998, section 3)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Level, Tallies
from model_builder.smoothing.method import Estimate, Floats

_STANDARD_DISCOUNTS = (0.5, 1.0, 1.5)


class KneserNey:
    def __init__(self, tallies: Tallies, note: Callable[[str], object]) -> None:
        estimated = [_estimate_discounts(row) for row in tallies.of_continuations]
        if None in estimated:
            note("The corpus is too small or too repetitive to estimate every discount, so standard ones fill in.")
        self.discounts = [discounts or _STANDARD_DISCOUNTS for discounts in estimated]

    def estimate(self, level: Level, shorter: Floats) -> Estimate:
        return interpolate(
            level, level.continuations, level.total_continuations, self.discounts[level.order - 1], shorter
        )


def discount(counts: NDArray[Any], discounts: Sequence[float]) -> Floats:
    """What is taken from a count: the nth discount from a count of n, and in proportion between."""
    return np.interp(counts, range(len(discounts) + 1), [0, *discounts])


def interpolate(
    level: Level, counts: NDArray[Any], totals: NDArray[Any], discounts: Sequence[float], shorter: Floats
) -> Estimate:
    taken = discount(counts, discounts)
    left_out = np.maximum(totals - level.sum_by_context(counts), 0)
    backoff = (level.sum_by_context(taken) + discounts[0] * left_out) / totals
    return Estimate((counts - taken) / totals[level.context] + backoff[level.context] * shorter, backoff)


def _estimate_discounts(tallies: NDArray[np.int64]) -> tuple[float, ...] | None:
    n = tallies.tolist()
    if not all(n[1:4]):
        return None
    y = n[1] / (n[1] + 2 * n[2])
    discounts = tuple(k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3))
    return discounts if all(0 < value < k for k, value in enumerate(discounts, 1)) else None
