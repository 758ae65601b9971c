"""Hands each document in a file to the reader for its format."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO

from keyboard_app.documents.archives import Found, documents_in, naming_failures
from keyboard_app.documents.chat_exports import json_chat_messages, page_chat_messages, text_messages
from keyboard_app.documents.document import Author, Document, Passage
from keyboard_app.documents.expansion import BombError, Expansion, counted
from keyboard_app.documents.json_lines import json_passages
from keyboard_app.documents.mail import eml_passages, mbox_passages
from keyboard_app.documents.markup import LARGEST_HTML, LARGEST_MARKDOWN, html_lines, markdown_lines
from keyboard_app.documents.office import docx_lines, odt_lines
from keyboard_app.documents.pdf import pdf_passages
from keyboard_app.documents.plain import BLOCK_BYTES, DocumentError, decode_blocks, lines_of
from keyboard_app.documents.tables import table_passages
from keyboard_app.documents.whatsapp import chat_messages, is_chat

_WITHOUT_AUTHORS = ("docx", "odt", "pdf", "html", "markdown")


def passages_of(
    file: IO[bytes], suffix: str, expansion: Expansion, column: str, wanted: Callable[[Author], bool] | None
) -> Iterator[Passage]:
    """Messages by authors who are not `wanted` may come without their text. With None, so may anything else."""
    try:
        if file.seekable():
            _refuse_bomb(file, suffix, Expansion(expansion.name, file))
        for found in _documents(file, suffix, expansion):
            if isinstance(found, DocumentError):
                yield found
                continue
            if not wanted and found[0] in _WITHOUT_AUTHORS:
                continue
            try:
                with naming_failures(found[1].name):
                    yield from _read(found, column, wanted or (lambda _: False))
            except BombError:
                raise
            except DocumentError as error:
                yield error
    except BombError as error:
        yield error


def _documents(file: IO[bytes], suffix: str, expansion: Expansion) -> Iterator[Found | DocumentError]:
    stream = counted(file, expansion.read_from_disk, seekable=file.seekable())
    return documents_in(Document(expansion.name, suffix, stream), expansion)


def _refuse_bomb(file: IO[bytes], suffix: str, expansion: Expansion) -> None:
    """Unpacks ahead while the ratio is suspect, so that a bomb is refused before any of its text is used."""
    start = file.tell()
    for found in _documents(file, suffix, expansion):
        if isinstance(found, DocumentError) or found[2]:
            continue
        try:
            with naming_failures(expansion.name):
                while not expansion.looks_ordinary() and found[1].stream.read(BLOCK_BYTES // 4):
                    pass
        except BombError:
            raise
        except DocumentError:
            continue  # The real reading reports it.
    file.seek(start)


def _read(found: Found, column: str, wanted: Callable[[Author], bool]) -> Iterator[Passage]:
    kind, document, archive = found
    if archive:
        return docx_lines(document, archive) if kind == "docx" else odt_lines(document, archive)
    match kind:
        case "pdf":
            return pdf_passages(document)
        case "html":
            return html_lines(document.text(LARGEST_HTML))
        case "markdown":
            return markdown_lines(document.text(LARGEST_MARKDOWN))
        case "eml":
            return eml_passages(document, wanted)
        case "mbox":
            return mbox_passages(document, wanted)
        case "json chat":
            return json_chat_messages(document)
        case "page chat":
            return page_chat_messages(document)
        case "text messages":
            return text_messages(document)
    blocks = decode_blocks(document.stream, document.name)
    first = next(blocks, "")
    blocks = chain([first], blocks)
    if kind == "text" and column and not document.suffix:  # Only the option says that a pipe holds records.
        kind = "json" if first.lstrip().startswith("{") else "table"
    if kind == "json":
        return json_passages(document, lines_of(blocks, document.name), column)
    if kind == "table":
        return table_passages(document, blocks, column)
    return chat_messages(lines_of(blocks, document.name)) if is_chat(first) else blocks
