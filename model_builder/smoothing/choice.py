"""Sets up the method that a recipe names, with its discounts given or estimated."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from model_builder.ngrams import Tallies
from model_builder.recipe import Recipe
from model_builder.smoothing.interpolated import Interpolated, estimate_discounts
from model_builder.smoothing.method import Method, Smoother
from model_builder.smoothing.relative import AddK, MaximumLikelihood, StupidBackoff
from model_builder.smoothing.turing import Shrunken, good_turing_ratios, katz_ratios, ratios_from

Parameters = TypeVar("Parameters")


def make_smoother(recipe: Recipe, tallies: Tallies, note: Callable[[str], object]) -> Smoother:
    possible = tallies.possible_tokens()
    method = _method(recipe, tallies, int(possible.sum()), note)
    return Smoother(method, tallies.single_words(by_continuations=recipe.order > 1), possible)


def _method(recipe: Recipe, tallies: Tallies, possible: int, note: Callable[[str], object]) -> Method:
    def by_order(
        rows: NDArray[np.int64],
        estimate: Callable[[NDArray[np.int64]], Parameters | None],
        from_discounts: Callable[[tuple[float, ...]], Parameters],
        standard: tuple[float, ...],
    ) -> list[Parameters]:
        if recipe.discounts:
            return [from_discounts(recipe.discounts)] * recipe.order
        estimated = [estimate(row) for row in rows[: recipe.order]]
        if any(found is None for found in estimated):
            note("The corpus is too small or too repetitive to estimate every discount, so standard ones fill in.")
        return [from_discounts(standard) if found is None else found for found in estimated]

    counts, continuations = tallies.by_order()
    match recipe.method:
        case "mle":
            return MaximumLikelihood()
        case "add-one":
            return AddK(recipe.add_k, possible)
        case "stupid-backoff":
            return StupidBackoff(recipe.backoff_factor)
        case "good-turing":
            return Shrunken(by_order(counts, good_turing_ratios, ratios_from, (0.5,) * 5), backs_off=False)
        case "katz":
            return Shrunken(by_order(counts, katz_ratios, ratios_from, (0.5,) * 5), backs_off=True)
        case "absolute":
            discounts = by_order(counts, lambda row: estimate_discounts(row, 1), lambda given: given, (0.75,))
            return Interpolated(discounts, by_continuations=False)
        case _:
            rows = continuations if recipe.order > 1 else counts
            discounts = by_order(rows, lambda row: estimate_discounts(row, 3), lambda given: given, (0.5, 1.0, 1.5))
            return Interpolated(discounts, by_continuations=True)
