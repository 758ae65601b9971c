"""Keeps big arrays between the stages of a build: in memory while they fit, then on disk."""

import tempfile
import threading
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError, reason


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
            file.seek(stored.offset + start * array.strides[0])
            file.readinto(array.reshape(-1).view(np.uint8).data)
        return array
