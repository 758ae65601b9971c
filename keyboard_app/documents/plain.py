"""Plain text files, in any common encoding, compressed or not."""

import bz2
import codecs
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError, reason

BLOCK_BYTES = 4 << 20
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


class DocumentError(ForetypeError):
    """A file that cannot be read as text."""


def encoding_of(data: bytes, name: object) -> str:
    import chardet  # Slow to load, and most runs of the app open no file.

    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=False)["encoding"]
    if encoding is None:
        raise DocumentError(f"Cannot read {name}: it is a binary file, not text.")
    return "utf-8" if encoding == "ascii" else encoding  # What follows may need more than ASCII.


def read_blocks(path: Path, advance: Callable[[int], object] = lambda _: None) -> Iterator[str]:
    """A file's text in blocks that end with a line. `advance` hears of the bytes read from disk."""
    try:
        with open(path, "rb") as raw:
            stream = _DECOMPRESSORS.get(path.suffix.lower(), lambda file: file)(raw)
            data = stream.read(BLOCK_BYTES)
            decoder = codecs.getincrementaldecoder(encoding_of(data, path))()
            rest, done = "", 0
            while data:
                text = rest + decoder.decode(data)
                data = stream.read(BLOCK_BYTES)
                end = _last_break(text) if data else len(text)
                yield text[:end]
                rest = text[end:]
                if raw.seekable():
                    advance(raw.tell() - done)
                    done = raw.tell()
            decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        raise DocumentError(f"Cannot read {path}: part of it is not {error.encoding} text.") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise DocumentError(f"Cannot read {path}: {reason(error)}.") from error


def _last_break(text: str) -> int:
    """A line longer than a block is cut at a space, which bounds memory."""
    return max(text.rfind("\n"), text.rfind("\r")) + 1 or text.rfind(" ") + 1 or len(text)
