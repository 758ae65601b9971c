"""Compares what a file unpacks to with its size on disk, to catch archive bombs."""

import io
from collections.abc import Callable
from typing import IO, Any

from keyboard_app.documents.document import HEAD_BYTES
from keyboard_app.documents.plain import DocumentError
from keyboard_app.translation import tr

# Prose packs about 4 to 1. A repeated sentence packs far tighter, so small output is never refused.
HIGHEST_RATIO = 100
ALWAYS_ALLOWED = 250_000_000
MOST_MEMBERS = 200_000
_ENOUGH_TO_JUDGE = 500_000


class BombError(DocumentError):
    """Ends the reading of the whole file, not only of one member."""


class Expansion:
    """One account for a file and everything nested in it, so that layers cannot multiply the limits."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name = name
        self.bytes_read = 0
        self._file = file
        self._packed = 0
        self._unpacked = 0
        self._members = 0

    def read_from_disk(self, size: int) -> None:
        self.bytes_read += size
        # A zip is read from its end, so its whole size counts from the start, as its members' sizes do.
        self._packed = max(self._packed, self._file.tell() if self._file.seekable() else self.bytes_read)

    def unpack(self, size: int, members: int = 0) -> None:
        self._unpacked += size
        self._members += members
        if self._unpacked > max(ALWAYS_ALLOWED, HIGHEST_RATIO * self._packed):
            message = tr(
                "Cannot read {name}: it unpacks to more than {size} MB and {ratio} times its size,"
                " like an archive bomb.",
                name=self.name,
                size=ALWAYS_ALLOWED // 1_000_000,
                ratio=HIGHEST_RATIO,
            )
            raise BombError(message)
        if self._members > MOST_MEMBERS:
            raise BombError(
                tr(
                    "Cannot read {name}: it holds more than the limit of {most:,} files.",
                    name=self.name,
                    most=MOST_MEMBERS,
                )
            )

    def looks_ordinary(self) -> bool:
        return self._packed > _ENOUGH_TO_JUDGE and self._unpacked < HIGHEST_RATIO * self._packed


def counted(
    stream: IO[bytes], count: Callable[[int], object] = lambda _: None, *, seekable: bool = False
) -> io.BufferedReader:
    """A view of a stream that tells `count` of each read, and whose head can be seen even on a pipe."""
    return io.BufferedReader(_Counted(stream, count, seekable), HEAD_BYTES)


class _Counted(io.RawIOBase):
    def __init__(self, stream: IO[bytes], count: Callable[[int], object], seekable: bool) -> None:
        self._stream, self._count, self._seekable = stream, count, seekable

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._seekable

    def seek(self, offset: int, whence: int = 0) -> int:
        if not self._seekable:
            raise io.UnsupportedOperation("seek")
        return self._stream.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._count(len(data))
        return len(data)
