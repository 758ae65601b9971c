"""What every smoothing method provides, and how one is applied to the levels."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Level

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """A level in back-off form. A word not in it has `backoff` times its probability below."""

    probability: Floats  # By n-gram.
    backoff: Floats  # By context.
    below: Floats  # By n-gram: its probability in the context one word shorter.


class Method(ABC):
    # Whether each context's values sum to one.
    is_distribution = True
    # If not, the uniform distribution lies below every context, in place of the shorter one.
    backs_off = True

    @abstractmethod
    def estimate(self, level: Level, below: Floats) -> Estimate: ...


class Smoother:
    """A method, fitted to a corpus's single words."""

    def __init__(self, method: Method, single_words: Level, possible: NDArray[np.bool_]) -> None:
        self.method = method
        uniform = 1 / int(np.count_nonzero(possible))
        self.even_share = 0.0 if method.backs_off else uniform
        estimate = method.estimate(single_words, np.full(len(single_words.word), uniform))
        self.unigrams: Floats = possible * estimate.backoff[0] * uniform
        self.unigrams[single_words.word] = estimate.probability

    def below(self, level: Level, shorter_level: Floats) -> Floats:
        return np.full(len(level.word), self.even_share) if self.even_share else shorter_level[level.shorter]

    def estimates(self, levels: list[Level]) -> list[Estimate]:
        estimates: list[Estimate] = []
        for level in levels:
            below = self.below(level, estimates[-1].probability if estimates else self.unigrams)
            estimates.append(self.method.estimate(level, below))
        return estimates


def remaining_weight(context: NDArray[np.int32], contexts: int, probability: Floats, below: Floats) -> Floats:
    """The back-off weights that make each context sum to one."""
    left, left_below = (1 - np.bincount(context, values, contexts) for values in (probability, below))
    # Where the words listed are all that is possible, both are rounding errors.
    return np.where(left_below > 1e-9, np.maximum(left, 0) / np.maximum(left_below, 1e-9), 0)
