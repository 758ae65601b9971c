"""Plain text files, in any common encoding, compressed or not."""

import bz2
import codecs
import gzip
import io
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from keyboard_app.errors import ForetypeError, reason

BLOCK_BYTES = 4 << 20
LONGEST_RECORD = 50_000_000
DECOMPRESSORS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


class DocumentError(ForetypeError):
    """A file that cannot be read as text."""


def unreadable(name: object, cause: str) -> DocumentError:
    return DocumentError(f"Cannot read {name}: {cause}.")


def too_large(name: object, limit: int, what: str = "it") -> DocumentError:
    return unreadable(name, f"{what} is larger than the limit of {limit // 1_000_000} MB")


def encoding_of(data: bytes, name: object) -> str:
    import chardet  # Slow to load, and most runs of the app open no file.

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=False)["encoding"]
    if encoding is None:
        raise unreadable(name, "it is a binary file, not text")
    return "utf-8" if encoding == "ascii" else encoding  # What follows may need more than ASCII.


def read_blocks(path: Path, advance: Callable[[int], object] = lambda _: None) -> Iterator[str]:
    """A file's text in blocks that end with a line. `advance` hears of the bytes read from disk."""
    try:
        with open(path, "rb") as raw:
            decompressor = DECOMPRESSORS.get(path.suffix.lower())
            done = 0
            for block in decode_blocks(decompressor(raw) if decompressor else raw, path):
                yield block
                if raw.seekable():
                    advance(raw.tell() - done)
                    done = raw.tell()
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise unreadable(path, reason(error)) from error


def decode_blocks(stream: IO[bytes], name: object) -> Iterator[str]:
    try:
        data = stream.read(BLOCK_BYTES)
        decoder = codecs.getincrementaldecoder(encoding_of(data, name))()
        rest = ""
        while data:
            text = rest + decoder.decode(data)
            data = stream.read(BLOCK_BYTES)
            end = last_break(text) if data else len(text)
            yield text[:end]
            rest = text[end:]
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise unreadable(name, f"part of it is not {error.encoding} text") from error


def lines_of(blocks: Iterable[str], name: object) -> Iterator[str]:
    """Whole lines with their ends. Unlike `splitlines`, this does not cut a record at U+2028."""
    start = ""
    for block in blocks:
        lines = io.StringIO(start + block, newline="").readlines()
        start = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
        yield from lines
        if len(start) > LONGEST_RECORD:
            raise too_large(name, LONGEST_RECORD, "one of its lines")
    if start:
        yield start


def last_break(text: str) -> int:
    """A line longer than a block is cut at a space, which bounds memory."""
    return max(text.rfind("\n"), text.rfind("\r")) + 1 or text.rfind(" ") + 1 or len(text)
