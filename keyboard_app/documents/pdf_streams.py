"""Measures what a PDF's streams unpack to. PDFium holds each whole in memory, and sets no limit worth having."""

import base64
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from keyboard_app.documents.document import Document
from keyboard_app.documents.expansion import HIGHEST_RATIO
from keyboard_app.translation import tr

# Far less than for an archive: PDFium needs many times a page's bytes to lay it out.
ALWAYS_ALLOWED = 20_000_000
_STEP = 1 << 16
_DICTIONARY_BYTES = 1000
_MOST_LAYERS = 4


def refuse_bomb(document: Document, data: bytes) -> None:
    room = max(ALWAYS_ALLOWED, HIGHEST_RATIO * len(data))
    for stream in _streams(data):
        for piece in _unpacked((stream[start : start + _STEP] for start in range(0, len(stream), _STEP)), 0):
            room -= len(piece)
            if room < 0:
                raise document.error(
                    tr(
                        "it unpacks to more than {size} MB and {ratio} times its size, like an archive bomb",
                        size=ALWAYS_ALLOWED // 1_000_000,
                        ratio=HIGHEST_RATIO,
                    )
                )


def _streams(data: bytes) -> Iterator[bytes]:
    """Pictures are left out: a blank scan packs very tightly, and none is unpacked to get at the text."""
    position = 0
    opening = re.compile(rb"stream[ \t]*(?:\r\n|\r|\n)")
    while found := opening.search(data, position):
        dictionary = data[max(found.start() - _DICTIONARY_BYTES, position) : found.start()].rpartition(b" obj")[2]
        end = data.find(b"endstream", found.end())
        stream = data[found.end() : end if end >= 0 else None]
        position = found.end() + len(stream) + len(b"endstream")
        if re.search(rb"/Subtype\s*/Image\b", dictionary):
            continue
        if re.search(rb"/ASCII85Decode|/A85\b", dictionary):
            with suppress(ValueError):
                stream = base64.a85decode(stream.partition(b"~")[0])
        yield stream


def _unpacked(pieces: Iterable[bytes], layer: int) -> Iterator[bytes]:
    """Filters can be stacked, so whatever still begins like packed data is unpacked again."""
    pieces = iter(pieces)
    first = next(pieces, b"")
    is_packed = len(first) > 1 and first[0] & 0x0F == zlib.DEFLATED and int.from_bytes(first[:2]) % 31 == 0
    pieces = chain([first], pieces)
    return _unpacked(_inflated(pieces), layer + 1) if is_packed and layer < _MOST_LAYERS else pieces


def _inflated(pieces: Iterable[bytes]) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    with suppress(zlib.error):
        for piece in pieces:
            while piece and not inflater.eof:
                yield inflater.decompress(piece, _STEP)
                piece = inflater.unconsumed_tail
