"""Good-Turing and Katz: counts shrink by how often the next higher count was seen."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Level
from model_builder.smoothing.method import Estimate, Floats, Method, remaining_weight

_KATZ_LIMIT = 5


@dataclass(frozen=True)
class Shrunken(Method):
    # By order: the share that is kept of a count of 0, 1, 2... The last serves all higher counts.
    ratios: list[Floats]
    backs_off: bool

    def estimate(self, level: Level, below: Floats) -> Estimate:
        kept = level.count * self.ratios[level.order - 1].take(level.uses.astype(np.intp), mode="clip")
        totals = level.total_count.astype(np.float64)
        kept_total = level.sum_by_context(kept)
        # A context whose counts are all too high to shrink would leave nothing for unseen words.
        totals += kept_total > totals * (1 - 1e-7)
        # One that has seen every possible word has no use for what it gave up.
        totals = np.where(level.sum_by_context(below) > 1 - 1e-9, kept_total, totals)
        probability = kept / totals[level.context]
        return Estimate(probability, remaining_weight(level.context, level.contexts, probability, below), below)


def katz_ratios(tallies: NDArray[np.int64]) -> Floats | None:
    """Katz, 1987: counts up to five shrink, or up to a lower limit if the tallies are too uneven."""
    n = tallies.astype(np.float64)
    for limit in range(_KATZ_LIMIT, 1, -1):
        if n[1 : limit + 1].all() and (common := (limit + 1) * n[limit + 1] / n[1]) < 1:
            counts = np.arange(1, limit + 1)
            ratios = ((counts + 1) * n[counts + 1] / (counts * n[counts]) - common) / (1 - common)
            if ((ratios > 0) & (ratios < 1)).all():
                return np.array([1, *ratios, 1])
    return None


def good_turing_ratios(tallies: NDArray[np.int64]) -> Floats | None:
    """Simple Good-Turing (Gale and Sampson, 1995): Turing's estimate until a fitted line is as good."""
    n = tallies[:-1].astype(np.float64)  # The last tally is of many counts together.
    seen = np.flatnonzero(n)
    if len(seen) < 2 or not n[1]:
        return None
    around = np.array([0, *seen, 2 * seen[-1] - seen[-2]])
    slope = np.polyfit(np.log(seen), np.log(2 * n[seen] / (around[2:] - around[:-2])), 1)[0]
    if slope >= -1:
        return None
    counts = np.arange(1, len(n))
    adjusted = counts * (1 + 1 / counts) ** (slope + 1)
    for count in counts[:-1]:
        if not n[count + 1]:
            break
        turing = (count + 1) * n[count + 1] / n[count]
        spread = 1.96 * turing * np.sqrt(1 / n[count + 1] + 1 / n[count])
        if abs(turing - adjusted[count - 1]) <= spread or turing >= count:
            break
        adjusted[count - 1] = turing
    return np.array([1, *(adjusted / counts), 1])


def ratios_from(discounts: tuple[float, ...]) -> Floats:
    """Counts of 1, 2... lose these amounts, and higher counts nothing."""
    return np.array([1, *(1 - value / count for count, value in enumerate(discounts, 1)), 1])
