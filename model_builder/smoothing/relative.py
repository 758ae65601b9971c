"""The methods that take counts nearly as they stand."""

from dataclasses import dataclass

import numpy as np

from model_builder.ngrams import Level
from model_builder.smoothing.method import Estimate, Floats, Method, remaining_weight


class MaximumLikelihood(Method):
    """A word never seen in a known context is impossible there."""

    def estimate(self, level: Level, below: Floats) -> Estimate:
        return Estimate(_share(level), np.zeros(level.contexts), below)


@dataclass(frozen=True)
class StupidBackoff(Method):
    """Brants and others, 2007. Its scores rank words but do not sum to one."""

    factor: float
    is_distribution = False

    def estimate(self, level: Level, below: Floats) -> Estimate:
        return Estimate(_share(level), np.full(level.contexts, self.factor), below)


@dataclass(frozen=True)
class AddK(Method):
    """(count + k) / (total + k V), in the longest context that was seen."""

    k: float
    possible_words: int
    backs_off = False

    def estimate(self, level: Level, below: Floats) -> Estimate:
        totals = level.total_count.astype(np.float64) + self.k * self.possible_words
        probability = (level.count.astype(np.float64) + self.k) / totals[level.context]
        return Estimate(probability, remaining_weight(level.context, level.contexts, probability, below), below)


def _share(level: Level) -> Floats:
    return level.count / level.total_count.astype(np.float64)[level.context]
