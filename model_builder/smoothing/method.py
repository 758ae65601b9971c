"""What every smoothing method provides."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Level

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """A level in back-off form. A word not in it has `backoff` times its shorter context's probability."""

    probability: Floats  # By n-gram.
    backoff: Floats  # By context.


class Method(Protocol):
    def estimate(self, level: Level, shorter: Floats) -> Estimate:
        """`shorter` is each n-gram's probability in the context one word shorter."""


def single_word_probabilities(method: Method, level: Level, words: int) -> Floats:
    """Below the single words lies the uniform distribution."""
    estimate = method.estimate(level, np.full(len(level.word), 1 / words))
    probabilities = np.full(words, estimate.backoff[0] / words)
    probabilities[level.word] = estimate.probability
    return probabilities


def estimate_levels(method: Method, levels: list[Level], unigrams: Floats) -> list[tuple[Estimate, Floats]]:
    """Each level's estimate, with the `shorter` that it was made from."""
    estimates = []
    below = unigrams
    for level in levels:
        shorter = below[level.shorter]
        estimates.append((method.estimate(level, shorter), shorter))
        below = estimates[-1][0].probability
    return estimates
