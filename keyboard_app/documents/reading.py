"""Any document as text: the one way in for the builder and the app."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from keyboard_app.documents.plain import DocumentError, read_blocks


@dataclass(frozen=True)
class ReadOptions:
    author: str = ""
    column: str = ""


def read_document(
    path: Path,
    options: ReadOptions,
    skipped: Callable[[DocumentError], object],
    advance: Callable[[int], object] = lambda _: None,
) -> Iterator[str]:
    """Blocks of whole paragraphs, one a line. What cannot be read goes to `skipped`."""
    try:
        yield from read_blocks(path, advance)
    except DocumentError as error:
        skipped(error)


def authors_of(path: Path) -> Counter[str]:
    """Messages per author. Plain text has none."""
    return Counter()
