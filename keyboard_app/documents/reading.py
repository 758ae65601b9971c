"""Any document as text: the one way in for the builder and the app."""

import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from keyboard_app.documents.document import NOBODY, Author, Message, Passage, Writer, listed
from keyboard_app.documents.expansion import Expansion
from keyboard_app.documents.options import ReadOptions as ReadOptions
from keyboard_app.documents.plain import BLOCK_BYTES, DocumentError, last_break, unreadable
from keyboard_app.errors import reason
from keyboard_app.translation import tr

STANDARD_INPUT = Path("-")
_FULL_BLOCK = 1 << 20


def read_document(
    path: Path,
    options: ReadOptions,
    skipped: Callable[[DocumentError], object],
    advance: Callable[[int], object] = lambda _: None,
) -> Iterator[str]:
    """Blocks of whole paragraphs or messages, one a line.

    What cannot be read goes to `skipped`, and the rest is still read. `advance` hears of the bytes
    read from disk, which add up to the file's size.
    """

    @lru_cache(maxsize=1024)
    def wanted(author: Author) -> bool:
        return not options.author or author.is_called(options.author)

    authors: Counter[Author] = Counter()
    texts: list[str] = []
    size = 0
    for passage in read_passages(path, options, Writer(wanted, is_named=True) if options.author else None, advance):
        if isinstance(passage, DocumentError):
            skipped(passage)
            continue
        if isinstance(passage, Message):
            authors[passage.author] += 1
            passage = passage.text if wanted(passage.author) else ""
        if passage:
            texts.append(passage if passage.endswith("\n") else passage + "\n")
            size += len(passage)
        if size >= _FULL_BLOCK:
            yield from _blocks("".join(texts))
            texts, size = [], 0
    yield from _blocks("".join(texts))
    if authors and not any(map(wanted, authors)):
        others = listed(str(author) for author, _ in authors.most_common())
        skipped(
            unreadable(
                _name(path),
                tr('it has no messages from "{author}", only from {others}', author=options.author, others=others),
            )
        )


def authors_of(path: Path, advance: Callable[[int], object] = lambda _: None, language: str = "") -> Counter[str]:
    """Messages per author. Each name works as `ReadOptions.author`. What cannot be read counts for nothing."""
    passages = read_passages(path, ReadOptions(language=language), NOBODY, advance)
    return Counter(str(passage.author) for passage in passages if isinstance(passage, Message))


def read_passages(
    path: Path, options: ReadOptions, writer: Writer | None, advance: Callable[[int], object]
) -> Iterator[Passage]:
    """With a `writer`, others' mail comes without its text, and documents without the chats and mail pasted in."""
    from keyboard_app.documents.passages import passages_of  # Loads email and zipfile, which most runs never need.

    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(open(path, "rb"))
            size = 0 if path == STANDARD_INPUT else os.fstat(file.fileno()).st_size
        except OSError as error:
            yield unreadable(_name(path), reason(error))
            return
        expansion = Expansion(_name(path), file)
        done = 0
        for passage in passages_of(file, path.suffix.lower(), expansion, options, writer):
            yield passage
            read = min(expansion.bytes_read, size or expansion.bytes_read)  # Parts of a zip are read twice.
            if read > done:
                advance(read - done)
                done = read
        if size > done:
            advance(size - done)


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > 2 * BLOCK_BYTES:
        end = start + last_break(text[start : start + BLOCK_BYTES])
        yield text[start:end]
        start = end
    if text:
        yield text[start:]


def _name(path: Path) -> str:
    return tr("standard input") if path == STANDARD_INPUT else str(path)
