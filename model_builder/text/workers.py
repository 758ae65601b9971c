"""Works through blocks of text in processes, where there is enough text and memory to be worth it."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import chain

from keyboard_app.errors import ForetypeError
from model_builder.parallel import WORKERS, Item, Result, in_order
from model_builder.text.sources import Text, take_opening

PROCESS_MB = 500
_CHARACTERS_WORTH_PROCESSES = 6_000_000


def workers_for(texts: Iterator[Text], memory_mb: float) -> tuple[int, Iterator[Text]]:
    """How many processes to use, which is 0 if this one should do the work, and the same texts again."""
    workers = int(min(WORKERS, memory_mb / PROCESS_MB - 1))
    opening = take_opening(texts, _CHARACTERS_WORTH_PROCESSES)
    is_worth_it = workers > 1 and sum(len(text.lines) for text in opening) > _CHARACTERS_WORTH_PROCESSES
    return workers if is_worth_it else 0, chain(opening, texts)


def in_processes(workers: int, work: Callable[[Item], Result], items: Iterator[Item]) -> Iterator[Result]:
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from in_order(pool, work, items)
    except BrokenExecutor as error:
        raise ForetypeError("A worker process was stopped, perhaps for lack of memory.") from error


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process answers Ctrl+C.
    gc.disable()  # Millions of small lists, and no cycles among them.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
