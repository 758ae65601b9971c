"""Turns blocks of text into arrays of form numbers, on every core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from model_builder.parallel import WORKERS, in_order
from model_builder.text.pieces import BlockEncoder
from model_builder.text.sources import Text, take_opening

_CHARACTERS_WORTH_PROCESSES = 6_000_000
_PROCESS_MB = 500

_Encoded = tuple[int, int, NDArray[np.int32], list[str]]
_worker_encoder = cache(BlockEncoder)


def encode_texts(
    texts: Iterable[Text], forms: dict[str, int], memory_mb: float
) -> Iterator[tuple[int, NDArray[np.int32]]]:
    """Each block's source and tokens. `forms` must number new keys by itself."""
    renumbering: dict[int, NDArray[np.int32]] = {}  # From each worker's numbers to those of `forms`.
    workers = int(min(WORKERS, memory_mb / _PROCESS_MB - 1))
    for source, worker, tokens, new_forms in _encode_all(iter(texts), workers):
        new = np.fromiter(map(forms.__getitem__, new_forms), np.int32, len(new_forms))
        renumbering[worker] = np.concatenate([renumbering.get(worker, new[:0]), new])
        yield source, renumbering[worker].take(tokens)


def _encode_all(texts: Iterator[Text], workers: int) -> Iterator[_Encoded]:
    opening = take_opening(texts, _CHARACTERS_WORTH_PROCESSES)
    if workers < 2 or sum(len(text.lines) for text in opening) <= _CHARACTERS_WORTH_PROCESSES:
        encoder = BlockEncoder()
        yield from ((text.source, 0, *encoder.encode(text.lines)) for text in chain(opening, texts))
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from in_order(pool, _encode, chain(opening, texts))
    except BrokenExecutor as error:
        raise ForetypeError("A worker process was stopped, perhaps for lack of memory.") from error


def _encode(text: Text) -> _Encoded:
    return text.source, os.getpid(), *_worker_encoder().encode(text.lines)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl+C.
    gc.disable()  # Millions of small lists, and no cycles among them.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
