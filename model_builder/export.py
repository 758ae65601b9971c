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
    def joined(name: str, kind: type) -> NDArray[Any]:
        return np.concatenate([np.zeros(0, kind), *(getattr(group, name) for group in groups)])

    hashes, sizes = joined("hashes", np.uint64), joined("sizes", np.int64)
    bucket_bits = (max(len(hashes) - 1, 0) // _CONTEXTS_PER_BUCKET).bit_length()
    # Of two contexts with one key, a few in a million, the second is dropped and so backs off.
    keys, chosen = np.unique(hashes >> 64 - bucket_bits - FINGERPRINT_BITS, return_index=True)
    starts, sizes = (np.cumsum(sizes) - sizes)[chosen], sizes[chosen]
    ends = np.cumsum(sizes)
    places = np.repeat(starts - (ends - sizes), sizes) + np.arange(sizes.sum())

    width, score_bits = entry_layout(len(unigrams))
    scores, score_values = _quantise(joined("probabilities", np.float32), score_bits, SMALLEST_PROBABILITY, 1)
    backoffs, backoff_values = _quantise(
        joined("backoffs", np.float32), BACKOFF_BITS, SMALLEST_BACKOFF, LARGEST_BACKOFF
    )
    entries = (joined("words", np.uint32) << score_bits | scores)[places].astype("<u4")

    rows = np.maximum(-(-sizes // ROW_ENTRIES), 1)
    row_sizes = np.full(rows.sum(), ROW_ENTRIES, np.uint8)
    row_sizes[np.cumsum(rows) - 1] = sizes - (rows - 1) * ROW_ENTRIES
    fingerprints = (keys & (1 << FINGERPRINT_BITS) - 1).astype(np.uint32)
    buckets = np.searchsorted(keys >> FINGERPRINT_BITS, np.arange((1 << bucket_bits) + 1, dtype=np.uint64))
    return Table(
        unigrams=unigrams.clip(SMALLEST_PROBABILITY, 1).astype(np.float32),
        bucket_rows=np.append(0, np.cumsum(rows))[buckets].astype(np.uint32),
        bucket_entries=np.append(0, ends)[buckets].astype(np.uint32),
        row_keys=np.repeat(fingerprints << BACKOFF_BITS | backoffs[chosen], rows),
        row_sizes=row_sizes,
        entries=np.append(entries.view(np.uint8).reshape(-1, 4)[:, :width], np.uint8(0)),
        score_values=score_values,
        backoff_values=backoff_values,
    )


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
