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

from keyboard_app.documents.encoding import detect_encoding, stray_bytes, without_terminal_codes
from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr

BLOCK_BYTES = 4 << 20
LONGEST_RECORD = 50_000_000
DECOMPRESSORS: dict[str, Callable[..., Any]] = {".xz": lzma.open, ".gz": gzip.open, ".bz2": bz2.open}


class DocumentError(ForetypeError):
    """A file that cannot be read as text."""


def unreadable(name: object, cause: str) -> DocumentError:
    return DocumentError(tr("Cannot read {name}: {cause}.", name=name, cause=cause))


def too_large(name: object, limit: int) -> DocumentError:
    return unreadable(name, tr("it is larger than the limit of {size} MB", size=limit // 1_000_000))


def encoding_of(data: bytes, name: object, language: str = "") -> str:
    encoding = detect_encoding(data, language)
    if encoding is None:
        raise unreadable(name, tr("it is a binary file, or text in an encoding that cannot be told"))
    return encoding


def decoded(data: bytes, name: object, language: str = "") -> str:
    encoding = encoding_of(data, name, language)
    try:
        return data.decode(encoding, stray_bytes(language))
    except UnicodeDecodeError as error:
        raise not_all_text(name, error) from error


def not_all_text(name: object, error: UnicodeDecodeError) -> DocumentError:
    return unreadable(name, tr("part of it is not {encoding} text", encoding=error.encoding))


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


def decode_blocks(stream: IO[bytes], name: object, language: str = "") -> Iterator[str]:
    try:
        data = stream.read(BLOCK_BYTES)
        decoder = codecs.getincrementaldecoder(encoding_of(data, name, language))(stray_bytes(language))
        rest = ""
        while data:
            current, data = data, stream.read(BLOCK_BYTES)
            text = rest + decoder.decode(current, final=not data)
            end = last_break(text) if data else len(text)
            yield without_terminal_codes(text[:end])
            rest = text[end:]
    except UnicodeDecodeError as error:
        raise not_all_text(name, error) from error


def lines_of(blocks: Iterable[str], name: object) -> Iterator[str]:
    """Whole lines with their ends. Unlike `splitlines`, this does not cut a record at U+2028."""
    start = ""
    for block in blocks:
        lines = io.StringIO(start + block, newline="").readlines()
        start = lines.pop() if lines and lines[-1][-1] not in "\r\n" else ""
        yield from lines
        if len(start) > LONGEST_RECORD:
            raise unreadable(
                name, tr("one of its lines is larger than the limit of {size} MB", size=LONGEST_RECORD // 1_000_000)
            )
    if start:
        yield start


def last_break(text: str) -> int:
    """A line longer than a block is cut at a space, which bounds memory."""
    return max(text.rfind("\n"), text.rfind("\r")) + 1 or text.rfind(" ") + 1 or len(text)
