"""The hashed context -> top-k table. docs/model-format.md describes its arrays."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

FINGERPRINT_BITS = 24
BACKOFF_BITS = 8
ROW_ENTRIES = 255
_TIE_BREAK = 0.001

Hash = TypeVar("Hash", int, NDArray[Any])


def extend_hash(context: Hash, older_word: Hash) -> Hash:
    """Hash a context one word longer. The empty context is 0. Works on numbers and on arrays."""
    mixed = ((context ^ (older_word + 1)) * 0x9E3779B97F4A7C15) & 0xFFFF_FFFF_FFFF_FFFF
    return ((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93) & 0xFFFF_FFFF_FFFF_FFFF


def entry_layout(vocabulary_size: int) -> tuple[int, int]:
    """The bytes in an entry, and how many of its low bits hold the score."""
    id_bits = (vocabulary_size - 1).bit_length()
    width = 3 if id_bits <= 17 else 4
    return width, min(8 * width - id_bits, 12)


class Followers(NamedTuple):
    """What the table holds for one context."""

    length: int
    words: NDArray[np.intp]
    probabilities: NDArray[np.float32]
    backoff: float


@dataclass(frozen=True)
class Table:
    unigrams: NDArray[np.float32]
    bucket_rows: NDArray[np.uint32]
    bucket_entries: NDArray[np.uint32]
    row_keys: NDArray[np.uint32]
    row_sizes: NDArray[np.uint8]
    entries: NDArray[np.uint8]
    score_values: NDArray[np.float32]
    backoff_values: NDArray[np.float32]

    def lookup(self, context: Sequence[int]) -> list[Followers]:
        """The followers of each ending of `context` that the table holds, shortest first."""
        bucket_rows, bucket_entries, keys, sizes = self._index
        entries, entry_mask, score_mask, score_bits, last_word = self._entries
        shift = 64 - FINGERPRINT_BITS - (len(bucket_rows) - 2).bit_length()
        found = []
        hashed = 0
        for length, word in enumerate(reversed(context), 1):
            hashed = extend_hash(hashed, word)
            bucket, fingerprint = divmod(hashed >> shift, 1 << FINGERPRINT_BITS)
            first, last = bucket_rows[bucket], bucket_rows[bucket + 1]
            row = bisect_left(keys, fingerprint << BACKOFF_BITS, first, last)
            end = bisect_left(keys, (fingerprint + 1) << BACKOFF_BITS, row, last)
            if row == end:
                continue
            start = bucket_entries[bucket] + sum(sizes[first:row])
            packed = np.bitwise_and(entries[start : start + sum(sizes[row:end])], entry_mask, dtype=np.intp)
            probabilities = self.score_values.take(packed & score_mask)
            packed >>= score_bits
            # Clipping keeps a wrong id in a hand-made file from becoming a crash.
            words = np.minimum(packed, last_word, out=packed)
            found.append(Followers(length, words, probabilities, self.backoff_values.item(keys[row] & 0xFF)))
        return found

    def scores(self, followers: list[Followers], even_share: float) -> tuple[NDArray[np.float32], float]:
        """Every token's score, and the factor that turns a score into a probability.

        Backing off would scale the whole array once per context. Dividing the few entries of
        the longer context instead gives the same ranking for far less work.
        """
        scores = self.unigrams.copy()
        factor = 1.0
        for _, words, probabilities, backoff in followers:
            factor *= backoff
            scores[words] = probabilities / factor
        if even_share and followers:
            # Unseen words are all alike here. The shorter contexts only break their ties.
            scores = (scores * np.float32(_TIE_BREAK / scores.max()) + 1) * np.float32(backoff * even_share)
            scores[words] = probabilities
            return scores, 1.0
        return scores, factor

    @cached_property
    def _index(self) -> tuple[memoryview, ...]:
        # A memoryview gives single numbers several times faster than NumPy does.
        numbers = (
            array.view(np.uint8).data.cast("I") for array in (self.bucket_rows, self.bucket_entries, self.row_keys)
        )
        return *numbers, self.row_sizes.data

    @cached_property
    def _entries(self) -> tuple[NDArray[Any], ...]:
        # Four bytes are read at every entry, overlapping; the array ends in a spare byte for that.
        width, score_bits = entry_layout(len(self.unigrams))
        count = (len(self.entries) - 1) // width
        # NumPy would convert plain numbers anew for every step.
        numbers = (1 << 8 * width) - 1, (1 << score_bits) - 1, score_bits, len(self.unigrams) - 1
        return np.ndarray(count, "<u4", self.entries, strides=width), *(np.array(each, np.intp) for each in numbers)
