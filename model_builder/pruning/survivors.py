"""Gathers the n-grams that are kept, and gives what the others held to the back-off weights."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.export import Contexts
from model_builder.ngrams import Level
from model_builder.smoothing.method import Estimate, Floats, Smoother, remaining_weight


def survivors(
    smoother: Smoother, levels: list[Level], estimates: list[Estimate], keeps: list[NDArray[np.bool_]], marks: bool
) -> list[Contexts]:
    """Each context sums to one again (Stolcke, 1998).

    A dropped mark's share is not handed to the words: a full stop is no less likely for it. The
    table has no need of such marks; `marks` lists them all the same, for formats that do.
    """
    groups = []
    pruned = smoother.unigrams
    for level, (probability, backoff, _), keep in zip(levels, estimates, keeps, strict=True):
        in_use = np.zeros(level.contexts, bool)
        in_use[level.context[keep]] = True
        counted = np.flatnonzero(keep | ((level.word < FIRST_WORD_ID) & in_use[level.context]))
        if smoother.method.is_distribution:
            below = smoother.below(level, pruned)
            backoff = remaining_weight(level.context[counted], level.contexts, probability[counted], below[counted])
            pruned = backoff[level.context] * below
            pruned[counted] = probability[counted]
        if not level.is_copy:
            groups.append(gather(level, counted if marks else np.flatnonzero(keep), probability, backoff))
    return groups


def gather(level: Level, kept: NDArray[Any], probability: Floats, backoff: Floats) -> Contexts:
    context = level.context[kept]
    kept = kept[np.argsort(context, kind="stable")]
    sizes = np.bincount(context, minlength=level.contexts)
    used = np.flatnonzero(sizes)
    return Contexts(
        level.context_words[:, used],
        backoff[used].astype(np.float32),
        sizes[used].astype(np.int32),
        level.word[kept].astype(np.uint32),
        probability[kept].astype(np.float32),
    )
