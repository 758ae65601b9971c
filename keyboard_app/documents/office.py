"""The paragraphs of word-processor files: Word's .docx and OpenDocument's .odt.

Their XML is streamed. The libraries for these formats load all of it, pictures included, and set no limits.
"""

import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from xml.parsers import expat

from keyboard_app.documents.archives import open_member
from keyboard_app.documents.document import Cell, Document, one_line
from keyboard_app.translation import tr

LARGEST_XML = 200_000_000
_DEEPEST_XML = 1000


@dataclass(frozen=True)
class _Tags:
    """Element names, without their namespaces."""

    paragraphs: tuple[str, ...]
    table: str
    text: tuple[str, ...]  # Empty if all that is inside a paragraph is text.
    characters: dict[str, str]
    left_out: tuple[str, ...]


_WORD = _Tags(
    paragraphs=("p",),
    table="tbl",
    text=("t",),
    characters={"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"},
    left_out=("del", "moveFrom", "Fallback", "pPr", "oMath", "rt"),  # Fallback repeats a text box.
)
_OPEN_DOCUMENT = _Tags(
    paragraphs=("p", "h"),
    table="table",
    text=(),
    characters={"s": " ", "tab": " ", "line-break": "\n"},
    left_out=(
        *("tracked-changes", "annotation", "note-citation", "table-of-content", "ruby-text"),
        *("title", "desc", "binary-data"),  # Of pictures.
    ),
)


def docx_lines(document: Document, archive: zipfile.ZipFile) -> Iterator[str]:
    names = archive.namelist()
    # Word on the web names the main part document2.xml.
    main = min((name for name in names if name.startswith("word/document") and name.endswith(".xml")), default="")
    if not main:
        raise document.error(tr("it is damaged, or not a Word document"))
    for part in (main, "word/footnotes.xml", "word/endnotes.xml"):
        if part in names:
            yield from _paragraphs(document, archive, part, _WORD)


def odt_lines(document: Document, archive: zipfile.ZipFile) -> Iterator[str]:
    names = archive.namelist()
    if "META-INF/manifest.xml" in names:
        with open_member(archive, archive.getinfo("META-INF/manifest.xml"), document.name) as manifest:
            if b"encryption-data" in manifest.read(1 << 20):
                raise document.error(tr("it is encrypted with a password"))
    if "content.xml" not in names:
        raise document.error(tr("it is damaged, or not an OpenDocument text"))
    yield from _paragraphs(document, archive, "content.xml", _OPEN_DOCUMENT)


def _paragraphs(document: Document, archive: zipfile.ZipFile, part: str, tags: _Tags) -> Iterator[str]:
    member = archive.getinfo(part)
    if member.file_size > LARGEST_XML:
        raise document.error(
            tr("its unpacked text is larger than the limit of {size} MB", size=LARGEST_XML // 1_000_000)
        )
    collector = _Collector(document, tags)
    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = collector.start, collector.end
    parser.CharacterDataHandler, parser.EntityDeclHandler = collector.text, collector.entity
    with open_member(archive, member, document.name) as stream:
        while True:
            data = stream.read(1 << 20)
            try:
                parser.Parse(data, not data)
            except (expat.ExpatError, LookupError, ValueError) as error:  # The last two are for a bad encoding.
                raise document.error(tr("it is damaged or incomplete")) from error
            yield from collector.finished
            collector.finished.clear()
            if not data:
                return


class _Collector:
    def __init__(self, document: Document, tags: _Tags) -> None:
        self.finished: list[str] = []
        self._document, self._tags = document, tags
        self._path: list[str] = []
        self._open: list[list[str]] = []  # A note or a text box puts paragraphs inside a paragraph.
        self._left_out = 0
        self._table_numbers = count()
        self._tables: list[int] = []  # Those that are open.

    def start(self, name: str, _attributes: object) -> None:
        tag = name.rpartition(" ")[2]
        self._path.append(tag)
        if len(self._path) > _DEEPEST_XML:
            raise self._document.error(tr("its XML is nested too deeply"))
        if self._left_out or tag in self._tags.left_out:
            self._left_out += 1
        elif tag in self._tags.paragraphs:
            self._open.append([])
        elif tag == self._tags.table:
            self._tables.append(next(self._table_numbers))
        elif self._open and tag in self._tags.characters:
            self._open[-1].append(self._tags.characters[tag])

    def end(self, _name: str) -> None:
        tag = self._path.pop()
        if self._left_out:
            self._left_out -= 1
        elif tag in self._tags.paragraphs:
            lines = map(one_line, "".join(self._open.pop()).split("\n"))
            self.finished += (Cell(line, self._tables[-1]) if self._tables else line for line in lines)
        elif tag == self._tags.table:
            self._tables.pop()

    def text(self, text: str) -> None:
        if self._open and not self._left_out and (not self._tags.text or self._path[-1] in self._tags.text):
            self._open[-1].append(text.replace("\n", " "))

    def entity(self, *_declaration: object) -> None:
        raise self._document.error(tr("it defines XML entities, which can expand without limit"))
