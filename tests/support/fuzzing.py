"""Feeds a parser damaged copies of good inputs. Each must work or get a clear error, within a cap on memory and time.

The caps are Linux's alone: Windows has no such limits, and macOS does not enforce the one on memory.
FORETYPE_FUZZ multiplies the number of cases, for a long run: FORETYPE_FUZZ=100 pytest tests/fuzz
"""

import copy
import os
import random
import re
import signal
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

from keyboard_app.errors import ForetypeError

MEMORY = 1 << 30  # on top of what the process has already
CPU_SECONDS = 10  # not the clock's, so that a busy machine fails nothing

ODD_BYTES = [
    b"\0",
    b"\xff",
    b"\n",
    b"\r",
    b"\t",
    b'"',
    b"\\",
    b"[",
    b"{",
    b"\xef\xbb\xbf",
    b"\xed\xa0\x80",
    "😀".encode(),
]
ODD_NUMBERS = [b"0", b"-1", b"0.5", b"1e999", b"nan", b"inf", b"4294967296", b"9" * 30, b"9" * 5000]
ODD_VALUES = [
    *(None, True, 0, -1, 255, 2**31, 2**63 - 1, 0.5, -1e308, float("nan"), float("inf")),
    *("", " ", "\0", "\n", "😀", "../x", "<b>", "x" * 100_000, [], [[]], [None], ["x"] * 1000, {}, {"": {}}),
]


class TooSlow(BaseException):
    """Not an Exception, so that the parser cannot catch it."""


def damaged_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        start = rng.randrange(len(data) + 1)
        end = min(len(data), start + rng.choice([1, 4, 40, 400]))
        match rng.randrange(7):
            case 0:
                data[start:end] = rng.randbytes(end - start)
            case 1:
                del data[start:end]
            case 2:
                del data[start:]
            case 3:
                data[start:start] = data[start:end] * rng.choice([1, 3, 2000])
            case 4:
                data[start:start] = rng.choice(ODD_BYTES) * rng.choice([1, 1, 5000])
            case 5 if number := re.search(rb"-?\d+(\.\d+)?", bytes(data[start:])):
                data[start + number.start() : start + number.end()] = rng.choice(ODD_NUMBERS)
            case _:
                lines = data.splitlines(keepends=True) or [b""]
                lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
                data = bytearray(b"".join(lines))
    return bytes(data)


def damaged_value(value, rng):
    """One part of decoded JSON, TOML or msgpack replaced or dropped: damage that gets past the decoder."""
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        value = copy.copy(value)
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del value[place]
        else:
            value[place] = damaged_value(value[place], rng)
        return value
    if isinstance(value, bytes) and rng.random() < 0.8:
        return damaged_bytes(value, rng)
    return copy.deepcopy(rng.choice(ODD_VALUES))


@contextmanager
def _capped():
    import resource  # Windows has no such module.

    def stop(*_):
        raise TooSlow

    limits = resource.getrlimit(resource.RLIMIT_AS)
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    handler = signal.signal(signal.SIGPROF, stop)
    resource.setrlimit(resource.RLIMIT_AS, (mapped + MEMORY, limits[1]))
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, handler)
        resource.setrlimit(resource.RLIMIT_AS, limits)


def fuzz(make, use, cases):
    """Calls use(make(rng)) for each seed, and gives how many inputs worked and how many were refused."""
    worked = refused = 0
    for seed in range(cases * int(os.environ.get("FORETYPE_FUZZ", "1"))):
        made = make(random.Random(seed))
        try:
            with _capped() if sys.platform == "linux" else nullcontext():
                use(made)
            worked += 1
        except ForetypeError as error:
            assert not isinstance(error.__context__, MemoryError), f"Seed {seed} used up the memory"
            assert 0 < len(str(error)) < 1000, f"Seed {seed} gave an unreadable error: {str(error)[:200]}"
            refused += 1
        except BaseException as error:
            error.add_note(f"Seed {seed}")
            raise
    return worked, refused
