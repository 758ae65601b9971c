"""Works out a back-off model's exact probabilities for many n-grams at once."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.table import extend_hash
from model_builder.export import Contexts, hash_contexts
from model_builder.smoothing.method import Floats


class _Wanted:
    """Values looked for by their hash. NaN until found."""

    def __init__(self, hashes: NDArray[np.uint64]) -> None:
        self._hashes, self._places = np.unique(hashes, return_inverse=True)
        self._values = np.full(len(self._hashes), np.nan)

    def offer(self, hashes: NDArray[np.uint64], values: NDArray[Any]) -> None:
        if len(self._hashes):
            places = np.searchsorted(self._hashes, hashes).clip(max=len(self._hashes) - 1)
            found = self._hashes[places] == hashes
            self._values[places[found]] = values[found]

    def values(self) -> Floats:
        return self._values[self._places]


def probabilities(
    rows: NDArray[np.uint32], groups: Iterable[Contexts], unigrams: Floats, even_share: float = 0.0
) -> Floats:
    """Each row's last word, given those before it. The groups stream by, so they need not fit in memory."""
    words, context_words = rows[:, -1].astype(np.uint64), rows.T[-2::-1]
    hashes = {length + 1: hash_contexts(context_words[:length]) for length in range(1, rows.shape[1])}
    wanted = {order: (_Wanted(hashed), _Wanted(extend_hash(hashed, words))) for order, hashed in hashes.items()}
    for group in groups:
        if group.order in wanted:
            contexts, ngrams = wanted[group.order]
            hashed = group.hashes
            contexts.offer(hashed, group.backoffs)
            ngrams.offer(
                extend_hash(np.repeat(hashed, group.sizes), group.words.astype(np.uint64)), group.probabilities
            )
    result = unigrams[words]
    for contexts, ngrams in wanted.values():
        backoff, own = contexts.values(), ngrams.values()
        result = np.where(np.isnan(backoff), result, backoff * (even_share or result))
        result = np.where(np.isnan(own), result, own)
    return result


def backoffs(contexts: NDArray[np.uint32], groups: Iterable[Contexts]) -> Floats:
    """The back-off weight of each row, oldest word first. NaN for one that is no context."""
    wanted = _Wanted(hash_contexts(contexts.T[::-1]))
    for group in groups:
        if group.order == contexts.shape[1] + 1:
            wanted.offer(group.hashes, group.backoffs)
    return wanted.values()
