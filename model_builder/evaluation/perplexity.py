"""Perplexity of the full model, before any pruning."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.tokenizer import tokenize
from keyboard_app.language.vocabulary import LINE_ID, UNKNOWN_ID
from model_builder.counted import Counted
from model_builder.export import Contexts
from model_builder.ngrams import Level
from model_builder.partition import rows_of
from model_builder.progress import Progress
from model_builder.pruning.survivors import gather
from model_builder.scoring import probabilities
from model_builder.smoothing.method import Floats, Smoother
from model_builder.text.pieces import without_empty_lines


def rows_to_score(counted: Counted, lines: Iterable[str], order: int) -> NDArray[np.uint32]:
    """A row for each token and each line's end. Tokens that the model cannot name are context only."""
    cleaned = filter(None, map(counted.cleaner.token, tokenize("\n".join(lines))))
    ids = without_empty_lines(np.array([LINE_ID, *map(counted.vocabulary.id_of, cleaned), LINE_ID], np.int32))
    rows = rows_of(np.append(ids, LINE_ID).astype(np.uint32), order)[:-1]
    return rows[(rows[:, -1] != UNKNOWN_ID) & counted.tallies.possible_tokens()[rows[:, -1]]]


def full_probabilities(counted: Counted, smoother: Smoother, rows: NDArray[np.uint32], progress: Progress) -> Floats:
    def whole(levels: list[Level]) -> list[Contexts]:
        return [
            gather(level, np.arange(len(level.word)), estimate.probability, estimate.backoff)
            for level, estimate in zip(levels, smoother.estimates(levels), strict=True)
        ]

    groups = (group for groups in counted.each_part(whole, "Scoring", progress) for group in groups)
    return probabilities(rows, groups, smoother.unigrams, smoother.even_share)


def perplexity(counted: Counted, smoother: Smoother, rows: NDArray[np.uint32], progress: Progress) -> float | None:
    """Infinite if any token is impossible. Scores that are no distribution have none."""
    if not smoother.method.is_distribution or not len(rows):
        return None
    values = full_probabilities(counted, smoother, rows, progress)
    return math.exp(-np.log(values).mean()) if values.all() else math.inf
