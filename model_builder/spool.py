"""Keeps big arrays between the stages of a build: in memory while they fit, then on disk."""

import math
import pickle
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError, reason

# What a large build needs beside the spool: the vocabulary, the parts in hand and the finished table.
_WORKING_MB = 2700


@dataclass(frozen=True)
class _Spilled:
    offset: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]


Stored = NDArray[Any] | _Spilled


class Spool:
    def __init__(self, memory_bytes: int) -> None:
        self._room = memory_bytes
        self._file: IO[bytes] | None = None
        self._lock = threading.Lock()

    @classmethod
    def within(cls, memory_mb: float) -> "Spool":
        """The spool for a job that is to use this much memory in all."""
        return cls(int(max(memory_mb - _WORKING_MB, 0) * 1e6))

    def __enter__(self) -> "Spool":
        return self

    def __exit__(self, *_: object) -> None:
        if self._file:
            with suppress(OSError):  # After a full disk, closing would try the failed write again.
                self._file.close()

    def put_object(self, value: object) -> Stored:
        return self.put(np.frombuffer(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), np.uint8))

    def get_object(self, stored: Stored) -> Any:
        return pickle.loads(self.get(stored).data)

    def put(self, array: NDArray[Any]) -> Stored:
        with self._lock:
            if array.nbytes <= self._room:
                self._room -= array.nbytes
                return array
            try:
                # The system deletes this file when it is closed, so even a kill leaves no litter.
                self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
                offset = self._file.seek(0, 2)
                self._file.write(np.ascontiguousarray(array).data)
                self._file.flush()
            except OSError as error:
                folder = tempfile.gettempdir()
                raise ForetypeError(f"Cannot write working data in {folder}: {reason(error)}.") from error
            return _Spilled(offset, array.shape, array.dtype)

    def get(self, stored: Stored, start: int = 0, stop: int | None = None) -> NDArray[Any]:
        """The array, or its rows from `start` to `stop`."""
        if not isinstance(stored, _Spilled):
            return stored[start:stop]
        stop = stored.shape[0] if stop is None else stop
        array = np.empty((stop - start, *stored.shape[1:]), stored.dtype)
        with self._lock:
            file: Any = self._file
            file.seek(stored.offset + start * array.itemsize * math.prod(stored.shape[1:]))
            file.readinto(array.reshape(-1).view(np.uint8).data)
        return array
