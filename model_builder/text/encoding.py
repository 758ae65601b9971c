"""Turns blocks of text into arrays of form numbers, on every core."""

import os
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from model_builder.text.pieces import BlockEncoder
from model_builder.text.sources import Text
from model_builder.text.workers import in_processes, workers_for

_Encoded = tuple[int, int, NDArray[np.int32], list[str]]
_worker_encoder = cache(BlockEncoder)


def encode_texts(
    texts: Iterable[Text], forms: dict[str, int], memory_mb: float
) -> Iterator[tuple[int, NDArray[np.int32]]]:
    """Each block's source and tokens. `forms` must number new keys by itself."""
    renumbering: dict[int, NDArray[np.int32]] = {}  # From each worker's numbers to those of `forms`.
    for source, worker, tokens, new_forms in _encode_all(iter(texts), memory_mb):
        new = np.fromiter(map(forms.__getitem__, new_forms), np.int32, len(new_forms))
        renumbering[worker] = np.concatenate([renumbering.get(worker, new[:0]), new])
        yield source, renumbering[worker].take(tokens)


def _encode_all(texts: Iterator[Text], memory_mb: float) -> Iterator[_Encoded]:
    workers, texts = workers_for(texts, memory_mb)
    if workers:
        return in_processes(workers, _encode, texts)
    encoder = BlockEncoder()
    return ((text.source, 0, *encoder.encode(text.lines)) for text in texts)


def _encode(text: Text) -> _Encoded:
    return text.source, os.getpid(), *_worker_encoder().encode(text.lines)
