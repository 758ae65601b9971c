"""Packs pruned n-grams into the table that the app reads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.model_file import LARGEST_BACKOFF, SMALLEST_BACKOFF, SMALLEST_PROBABILITY
from keyboard_app.language.table import BACKOFF_BITS, FINGERPRINT_BITS, ROW_ENTRIES, Table, entry_layout, extend_hash

_CONTEXTS_PER_BUCKET = 32
# A row, and its share of a bucket's two numbers when buckets are at their emptiest.
CONTEXT_BYTES = 5 + 8 / (_CONTEXTS_PER_BUCKET / 2)


@dataclass(frozen=True)
class Contexts:
    """Some contexts and their followers. The first `sizes[0]` followers are the first context's."""

    context_words: NDArray[np.uint32]  # Newest first, a row for each place.
    backoffs: NDArray[np.float32]
    sizes: NDArray[np.int32]
    words: NDArray[np.uint32]
    probabilities: NDArray[np.float32]

    @property
    def order(self) -> int:
        return len(self.context_words) + 1

    @property
    def hashes(self) -> NDArray[np.uint64]:
        return hash_contexts(self.context_words)


def hash_contexts(context_words: NDArray[np.uint32]) -> NDArray[np.uint64]:
    hashes = np.zeros(context_words.shape[1], np.uint64)
    for words in context_words:
        hashes = extend_hash(hashes, words.astype(np.uint64))
    return hashes


def count_ngrams(words: int, order: int, groups: list[Contexts]) -> list[int]:
    return [words, *(sum(len(group.words) for group in groups if group.order == n) for n in range(2, order + 1))]


def pack_table(unigrams: NDArray[Any], groups: list[Contexts]) -> Table:
    """This is where a build needs most memory, so large arrays are let go as soon as they are used."""
    bucket_bits = (max(sum(len(group.sizes) for group in groups) - 1, 0) // _CONTEXTS_PER_BUCKET).bit_length()
    keys = _joined(groups, "hashes", np.uint64)
    keys >>= 64 - bucket_bits - FINGERPRINT_BITS
    # Of two contexts with one key, a few in a million, the second is dropped and so backs off.
    keys, chosen = np.unique(keys, return_index=True)
    buckets = np.searchsorted(keys, np.arange((1 << bucket_bits) + 1, dtype=np.uint64) << FINGERPRINT_BITS)
    backoffs, backoff_values = _quantise(
        _joined(groups, "backoffs", np.float32), BACKOFF_BITS, SMALLEST_BACKOFF, LARGEST_BACKOFF
    )
    row_keys = keys.astype(np.uint32) << BACKOFF_BITS | backoffs[chosen]  # The bucket's bits fall off the top.
    sizes = _joined(groups, "sizes", np.int32)
    starts, sizes = _totals_before(sizes)[chosen], sizes[chosen]
    del keys, chosen, backoffs

    entries, score_values = _entries(len(unigrams), groups, starts, sizes)
    rows = np.maximum(-(-sizes // ROW_ENTRIES), 1)
    first_rows = _totals_before(rows)
    row_sizes = np.full(first_rows[-1], ROW_ENTRIES, np.uint8)
    row_sizes[first_rows[1:] - 1] = sizes - (rows - 1) * ROW_ENTRIES
    return Table(
        unigrams=unigrams.clip(SMALLEST_PROBABILITY, 1).astype(np.float32),
        bucket_rows=first_rows[buckets].astype(np.uint32),
        bucket_entries=_totals_before(sizes)[buckets].astype(np.uint32),
        row_keys=np.repeat(row_keys, rows),
        row_sizes=row_sizes,
        entries=entries,
        score_values=score_values,
        backoff_values=backoff_values,
    )


def _entries(
    words: int, groups: list[Contexts], starts: NDArray[np.int32], sizes: NDArray[np.int32]
) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """The packed followers of the contexts that have these starts and sizes, and the value of each score code."""
    width, score_bits = entry_layout(words)
    entries, score_values = _quantise(_joined(groups, "probabilities", np.float32), score_bits, SMALLEST_PROBABILITY, 1)
    entries |= _joined(groups, "words", np.uint32) << score_bits
    places = np.repeat(starts - _totals_before(sizes)[:-1], sizes)
    places += np.arange(len(places), dtype=np.int32)
    entries = entries[places].astype("<u4", copy=False)
    return np.append(entries.view(np.uint8).reshape(-1, 4)[:, :width], np.uint8(0)), score_values


def _joined(groups: list[Contexts], name: str, kind: type) -> NDArray[Any]:
    return np.concatenate([np.zeros(0, kind), *(getattr(group, name) for group in groups)])


def _totals_before(sizes: NDArray[np.int32]) -> NDArray[np.int32]:
    """The sum before each, and the whole sum at the end. A file of 2 GB has too few entries to overflow it."""
    totals = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=totals[1:])
    return totals


def _quantise(
    values: NDArray[np.float32], bits: int, least: float, most: float
) -> tuple[NDArray[np.uint32], NDArray[Any]]:
    """A code for each value, and the value of each code.

    Steps are even in the square root of the logarithm, so they are finest among the likeliest
    words, where an error would change the order of the bar.
    """
    if not len(values):
        return np.zeros(0, np.uint32), np.ones(1 << bits, np.float32)
    values = values.clip(np.float32(least), np.float32(most))
    top = values.max()
    depth = np.sqrt(np.log(top / values) + 1)
    step = max(float(depth.max()) - 1, 1e-6) / ((1 << bits) - 1)
    levels = top * np.exp(1 - (1 + step * np.arange(1 << bits)) ** 2)
    return np.rint((depth - 1) / step).astype(np.uint32), levels.astype(np.float32)
