"""Keeps the n-grams that earn their bytes, and gives what the others held to the back-off weights."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.table import ROW_ENTRIES, extend_hash
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.export import CONTEXT_BYTES, SMALLEST_BACKOFF, Contexts
from model_builder.ngrams import Level
from model_builder.smoothing.kneser_ney import discount
from model_builder.smoothing.method import Estimate, Floats

GRADES = 1 << 14
_GRADES_PER_E = 500
# By how much counts of 1, 2 and more overstate how often an n-gram comes up in new text.
_OVERSTATEMENT = (0.82, 1.14, 1.4)


def grade(level: Level, estimate: Estimate, shorter: Floats) -> NDArray[np.int16]:
    """Each n-gram's worth on a logarithmic scale: its expected uses times the information it adds."""
    backed_off = np.maximum(estimate.backoff, SMALLEST_BACKOFF)[level.context] * shorter
    expected = level.count * (1 - discount(level.uses, _OVERSTATEMENT) / level.uses)
    gain = expected * np.abs(np.log(estimate.probability / backed_off))
    grades = (np.log(gain + 1e-30) * _GRADES_PER_E + GRADES / 2).clip(2, GRADES - 1).astype(np.int16)
    grades[level.word < FIRST_WORD_ID] = 1  # Marks are never offered, so they are the first to go.
    return grades


def bytes_by_grade(level: Level, grades: NDArray[np.int16], entry_bytes: int) -> Floats:
    """What each grade adds to the file. A context is paid for by its best n-gram."""
    best = np.zeros(level.contexts, np.int16)
    np.maximum.at(best, level.context, grades)
    entries, contexts = np.bincount(grades, minlength=GRADES), np.bincount(best, minlength=GRADES)
    return entries * (entry_bytes + CONTEXT_BYTES / ROW_ENTRIES) + contexts * CONTEXT_BYTES


def pass_mark(costs: Iterable[Floats], budget: float) -> int:
    """The lowest grade at which everything from it upward fits the budget."""
    cost_from = np.cumsum(sum(costs, np.zeros(GRADES))[::-1])[::-1]
    return max(int(np.count_nonzero(cost_from > budget)), 1)


def prune(
    levels: list[Level], estimates: list[Estimate], keeps: list[NDArray[np.bool_]], unigrams: Floats
) -> list[Contexts]:
    """The kept n-grams, with back-off weights that make each context sum to one again (Stolcke, 1998)."""
    groups = []
    below = unigrams
    for level, estimate, keep in zip(levels, estimates, keeps, strict=True):
        shorter = below[level.shorter]
        # A dropped mark's share is not handed to the words: a full stop is no less likely for it.
        kept = np.flatnonzero(keep | (level.word < FIRST_WORD_ID))
        context, probability = level.context[kept], estimate.probability[kept]
        left, left_below = (1 - np.bincount(context, p, level.contexts) for p in (probability, shorter[kept]))
        backoff = np.maximum(left, 0) / np.maximum(left_below, 1e-9)
        below = backoff[level.context] * shorter
        below[kept] = probability
        groups.append(_gather(level, np.flatnonzero(keep), estimate.probability, backoff))
    return groups


def _gather(level: Level, kept: NDArray[np.intp], probability: Floats, backoff: Floats) -> Contexts:
    context = level.context[kept]
    by_context = np.argsort(context, kind="stable")
    sizes = np.bincount(context, minlength=level.contexts)
    used = np.flatnonzero(sizes)
    hashes = np.zeros(len(used), np.uint64)
    for words in level.context_words:
        hashes = extend_hash(hashes, words[used].astype(np.uint64))
    return Contexts(
        hashes,
        backoff[used].astype(np.float32),
        sizes[used].astype(np.int32),
        level.word[kept[by_context]].astype(np.uint32),
        probability[kept[by_context]].astype(np.float32),
    )
