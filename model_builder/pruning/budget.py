"""Fits a size budget by keeping the n-grams that best earn their bytes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.model_file import SMALLEST_BACKOFF
from keyboard_app.language.table import ROW_ENTRIES
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.export import CONTEXT_BYTES
from model_builder.ngrams import Level
from model_builder.smoothing.method import Estimate, Floats

# Grades run from DROPPED, which no budget keeps, up to GRADES - 1.
DROPPED = 0
GRADES = 1 << 14
_GRADES_PER_E = 500
# By how much counts of 0, 1, 2 and more overstate how often an n-gram comes up in new text.
_OVERSTATEMENT = np.array([0, 0.82, 1.14, 1.4], np.float32)


def grade(level: Level, estimate: Estimate) -> NDArray[np.int16]:
    """Each n-gram's worth on a logarithmic scale: its expected uses times the information it adds."""
    backed_off = np.maximum(estimate.backoff, SMALLEST_BACKOFF)[level.context] * estimate.below
    expected = level.count * (1 - _OVERSTATEMENT.take(level.uses.astype(np.intp), mode="clip") / level.uses)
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
    return max(int(np.count_nonzero(cost_from > budget)), DROPPED + 1)
