"""Finds the secret lines of each block of text, on every core.

A mention at the end of one block can introduce a secret in the next. That is rare, so a worker takes it that there is
none, and the block is searched again here if there was. The result is that of one finder reading everything in order.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from keyboard_app.language.secrets import LINES_BACK, FinderState, SecretFinder, split_lines
from model_builder.parallel import WORKERS
from model_builder.text.sources import Text
from model_builder.text.workers import PROCESS_MB, in_processes, workers_for

_worker_finder = cache(SecretFinder)


class Searched(NamedTuple):
    source: int
    lines: list[str]
    # Places in `lines`. -1 is the last line of the block before.
    secret: set[int]


class _Job(NamedTuple):
    source: int
    lines: list[str]
    earlier: list[str]


def search_blocks(texts: Iterable[Text], memory_mb: float) -> Iterator[Searched]:
    # The tokenizer's workers run at the same time, and have first call on the memory.
    workers, texts = workers_for(iter(texts), memory_mb - WORKERS * PROCESS_MB)
    finder = SecretFinder()
    for job, found in _with_results(_jobs(texts), workers):
        if not job.earlier:
            finder.start_text()
        if found and not finder.state.introduction:
            secret, finder.state = found
        else:
            secret = finder.find(job.lines)
        yield Searched(job.source, job.lines, secret)


def _jobs(texts: Iterator[Text]) -> Iterator[_Job]:
    last = _Job(-1, [], [])
    for source, text in texts:
        earlier = (last.earlier + last.lines[-LINES_BACK:])[-LINES_BACK:] if source == last.source else []
        last = _Job(source, split_lines(text if text.endswith("\n") else text + "\n"), earlier)
        yield last


def _with_results(jobs: Iterator[_Job], workers: int) -> Iterator[tuple[_Job, tuple[set[int], FinderState] | None]]:
    """With no workers there are no results. `itertools.tee` would hold on to dozens of blocks."""
    if not workers:
        yield from ((job, None) for job in jobs)
        return
    sent: deque[_Job] = deque()

    def sending() -> Iterator[_Job]:
        for job in jobs:
            sent.append(job)
            yield job

    for found in in_processes(workers, _search, sending()):
        yield sent.popleft(), found


def _search(job: _Job) -> tuple[set[int], FinderState]:
    finder = _worker_finder()
    finder.state = FinderState(job.earlier)
    return finder.find(job.lines), finder.state
