"""Whether processes have work to do, from /proc. A message wakes its reader at once, so none is then on its way."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

_WORKING = b"RD"  # Running or waiting for a core, and waiting for the disk.


class _Status(NamedTuple):
    number: int
    state: bytes
    parent: int
    group: int
    niceness: int


def are_idle(leaders: Collection[int]) -> bool:
    """Those in the leaders' process groups, and their children and ours, such as desktop workers.

    Threads of a lower priority than ours do a browser's housekeeping, which a busy machine puts off for long.
    """
    parents, niceness = {*leaders, os.getpid()}, os.nice(0)
    processes = (each for each in _statuses("/proc") if each.group in leaders or each.parent in parents)
    threads = (thread for process in processes for thread in _statuses(f"/proc/{process.number}/task"))
    return not any(thread.state in _WORKING and thread.niceness <= niceness for thread in threads)


def _statuses(folder: str) -> Iterator[_Status]:
    with suppress(OSError):  # A process or a thread may end at any moment.
        for name in filter(str.isdigit, os.listdir(folder)):
            with suppress(OSError, ValueError), open(f"{folder}/{name}/stat", "rb", buffering=0) as file:
                state, parent, group, *rest = file.read(1024).rpartition(b")")[2].split()
                yield _Status(int(name), state, int(parent), int(group), niceness=int(rest[13]))
