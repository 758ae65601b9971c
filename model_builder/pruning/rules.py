"""The recipe's pruning rules, which drop n-grams whatever the size budget."""

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import UNKNOWN_ID
from model_builder.ngrams import Level, Tallies
from model_builder.recipe import Recipe
from model_builder.smoothing.method import Estimate, Floats


class Rules:
    def __init__(self, recipe: Recipe, tallies: Tallies) -> None:
        self._recipe = recipe
        self._fewest_uses = {}
        for place, row in enumerate(tallies.of_counts[1:]):
            minimum = recipe.min_counts[min(place, len(recipe.min_counts) - 1)] if recipe.min_counts else 1
            share = recipe.quantiles[min(place, len(recipe.quantiles) - 1)] if recipe.quantiles else 0
            quantile = int(np.searchsorted(row.cumsum(), share * row.sum()))
            self._fewest_uses[place + 2] = max(minimum, quantile + 1)

    def dropped(self, level: Level, estimate: Estimate) -> NDArray[np.bool_]:
        dropped = level.uses < self._fewest_uses[level.order]
        if self._recipe.progressive:
            dropped |= (level.context_words == UNKNOWN_ID).any(axis=0)[level.context]
        if self._recipe.min_gain:
            dropped |= (information_gain(level, estimate) < self._recipe.min_gain)[level.context]
        return dropped


def information_gain(level: Level, estimate: Estimate) -> Floats:
    """By context: its count times the Kullback-Leibler divergence from its shorter context, in bits."""
    probability = estimate.probability
    seen = level.sum_by_context(probability * np.log2(probability / estimate.below))
    unseen = np.maximum(1 - level.sum_by_context(probability), 0) * np.log2(np.maximum(estimate.backoff, 1e-30))
    return level.total_count * (seen + unseen)
