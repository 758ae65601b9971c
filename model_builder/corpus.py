"""Reads the sources into blocks of token numbers, and counts each written form."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from keyboard_app.documents.plain import read_blocks
from keyboard_app.errors import ForetypeError
from keyboard_app.language.tokenizer import INVITE_CAPITAL, MARKS
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.parallel import WORKERS, in_order
from model_builder.pieces import BlockEncoder, numbering
from model_builder.progress import Progress
from model_builder.recipe import Source
from model_builder.spool import Spool, Stored

_BYTES_WORTH_PROCESSES = 8_000_000

_INVITES_CAPITAL = np.array([mark in INVITE_CAPITAL for mark in MARKS] + [False])


@dataclass(frozen=True)
class Block:
    source: int
    tokens: Stored  # Indexes into Corpus.forms. The first and the last are LINE.


@dataclass(frozen=True)
class Corpus:
    """The order of `forms` depends on which worker saw what, so nothing built may depend on it."""

    forms: list[str]
    blocks: list[Block]
    spool: Spool
    weights: NDArray[np.float64]  # By source.
    words: list[int]  # By source.
    # By form:
    uses: NDArray[np.int64]
    weighted_uses: NDArray[np.float64]
    weighted_inside: NDArray[np.float64]  # Uses in mid-sentence.
    source_count: NDArray[np.int64]


def inside_sentence(tokens: NDArray[np.int32]) -> NDArray[np.bool_]:
    """For each token but the first, whether a capital there would be the word's own."""
    return ~_INVITES_CAPITAL.take(tokens[:-1], mode="clip")


def read_corpus(sources: Sequence[Source], spool: Spool, progress: Progress) -> Corpus:
    forms = numbering()
    for mark in MARKS:
        forms[mark]
    blocks = []
    renumbering: dict[int, NDArray[np.int32]] = {}  # From each worker's numbers to ours.
    for source, worker, tokens, new_forms in _encode_all(sources, progress):
        new = np.fromiter(map(forms.__getitem__, new_forms), np.int32, len(new_forms))
        renumbering[worker] = np.concatenate([renumbering.get(worker, new[:0]), new])
        if len(tokens) > 1:
            blocks.append(Block(source, spool.put(renumbering[worker][tokens])))
    corpus = _count_forms(
        list(forms), blocks, spool, np.array([round(source.weight * 1024) / 1024 for source in sources])
    )
    if not any(corpus.words):
        names = ", ".join(str(source.path) for source in sources[:3])
        raise ForetypeError(f"The corpus is empty: there are no words in {names}.")
    return corpus


def _count_forms(forms: list[str], blocks: list[Block], spool: Spool, weights: NDArray[np.float64]) -> Corpus:
    size = len(forms)
    uses, source_count = np.zeros(size, np.int64), np.zeros(size, np.int64)
    weighted, weighted_inside = np.zeros(size), np.zeros(size)
    words = []
    for source, weight in enumerate(weights):
        here, at_start = np.zeros(size, np.int64), np.zeros(size, np.int64)
        for block in blocks:
            if block.source == source:
                tokens = spool.get(block.tokens)
                np.add.at(here, tokens[1:], 1)
                np.add.at(at_start, tokens[1:][~inside_sentence(tokens)], 1)
        uses += here
        source_count += here > 0
        weighted += weight * here
        weighted_inside += weight * (here - at_start)
        words.append(int(here[FIRST_WORD_ID:].sum()))
    return Corpus(forms, blocks, spool, weights, words, uses, weighted, weighted_inside, source_count)


Encoded = tuple[int, int, NDArray[np.int32], list[str]]


def _encode_all(sources: Sequence[Source], progress: Progress) -> Iterator[Encoded]:
    files = [(number, path) for number, source in enumerate(sources) for path in source.files()]
    size = sum(path.stat().st_size for _, path in files)
    pool: Executor
    if size < _BYTES_WORTH_PROCESSES:
        pool, encoder = ThreadPoolExecutor(1), BlockEncoder()
    else:
        pool, encoder = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("spawn"), _start_worker), None
    with progress.bar("Reading", size) as bar:
        texts = ((number, text) for number, path in files for text in read_blocks(path, bar.update))
        yield from in_order(pool, partial(_encode, encoder), texts)


def _encode(encoder: BlockEncoder | None, job: tuple[int, str]) -> Encoded:
    source, text = job
    return source, os.getpid(), *(encoder or _worker_encoder()).encode(text)


_worker_encoder = cache(BlockEncoder)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl+C.
    gc.disable()  # Millions of small lists, and no cycles among them.
