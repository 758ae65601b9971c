"""A document without the parts that are other people's."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from keyboard_app.documents.columns import is_chat_header
from keyboard_app.documents.document import Block, Cell, Document, Passage, Writer
from keyboard_app.documents.pasted import without_pasted
from keyboard_app.documents.plain import DocumentError
from keyboard_app.documents.screening import ChatScreen
from keyboard_app.language.secrets import SecretFinder
from keyboard_app.translation import tr

_PARAGRAPHS_AT_ONCE = 20_000
_HEADER_CELLS = 8


def own_passages(passages: Iterable[Passage], document: Document, writer: Writer) -> Iterator[Passage]:
    has_lost_text = False
    screen = ChatScreen(document.options).screened
    for lines in _as_lines(passages):
        if not isinstance(lines, list):
            yield lines
            continue
        own = without_pasted(_without_chat_tables(lines), writer.is_speaker, screen, document.options.is_heading)
        if _count_filled(own) < _count_filled(lines):
            has_lost_text = True
            # The line that announces a secret may be among those that went.
            secret = {lines[number] for number in SecretFinder().find([f"{line}\n" for line in lines])}
            own = ["" if line in secret else line for line in own]
        if any(own):
            yield "\n".join(own if _is_plain(lines) else filter(None, own))
    if has_lost_text:
        yield DocumentError(tr("Left out of {name}: what looks like other people's chat or mail.", name=document.name))


def _as_lines(passages: Iterable[Passage]) -> Iterator[list[str] | Passage]:
    """Text comes as lists of lines, with an empty one after each paragraph. The rest comes as it is."""
    for is_paragraph, group in groupby(passages, lambda each: isinstance(each, str) and not isinstance(each, Block)):
        if is_paragraph:
            while batch := list(islice(group, _PARAGRAPHS_AT_ONCE)):
                yield [line for each in batch if isinstance(each, str) and each for line in (each, "")]
        else:
            for each in group:
                yield [Block(line) for line in each.splitlines()] if isinstance(each, Block) else each


def _without_chat_tables(lines: list[str]) -> list[str]:
    """Cells come without their rows, so a table that names authors cannot be split by them."""
    tables: dict[int, list[str]] = {}
    for line in lines:
        if isinstance(line, Cell):
            tables.setdefault(line.table, []).append(line)
    chats = {table for table, cells in tables.items() if is_chat_header(cells[:_HEADER_CELLS])}
    return ["" if isinstance(line, Cell) and line.table in chats else line for line in lines]


def _is_plain(lines: list[str]) -> bool:
    return isinstance(lines[0], Block)


def _count_filled(lines: list[str]) -> int:
    return sum(1 for line in lines if line.strip())
