"""Opens compressed files and zip archives, down to the documents in them."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from keyboard_app.documents.attachments import LARGEST_CHAT, attachments
from keyboard_app.documents.document import Document
from keyboard_app.documents.expansion import BombError, Expansion, counted
from keyboard_app.documents.formats import format_of, is_hidden
from keyboard_app.documents.plain import DECOMPRESSORS, DocumentError, unreadable
from keyboard_app.errors import reason
from keyboard_app.translation import tr

DEEPEST_NESTING = 4

# A format and a document in it. Word-processor files come with the zip that they are.
Found = tuple[str, Document, zipfile.ZipFile | None]


@contextmanager
def naming_failures(name: str) -> Iterator[None]:
    """Turns the ways in which bytes fail to arrive into a DocumentError."""
    try:
        yield
    except (EOFError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise unreadable(name, tr("it is damaged or incomplete")) from error
    except OSError as error:
        # gzip and bz2 report bad data as an OSError without a number.
        raise unreadable(name, reason(error) if error.errno else tr("it is damaged or incomplete")) from error


def documents_in(document: Document, expansion: Expansion, depth: int = 0) -> Iterator[Found | DocumentError]:
    """Each document must be read before the next is asked for."""
    if depth > DEEPEST_NESTING:
        raise BombError(
            tr(
                "Cannot read {name}: its archives are nested more than {depth} deep.",
                name=expansion.name,
                depth=DEEPEST_NESTING,
            )
        )
    try:
        with naming_failures(document.name):
            kind = format_of(document)
            if f".{kind}" in DECOMPRESSORS:
                with DECOMPRESSORS[f".{kind}"](document.stream) as stream:
                    inner = replace(document, suffix=_inner_suffix(document), stream=counted(stream, expansion.unpack))
                    yield from documents_in(inner, expansion, depth + 1)
            elif kind in ("zip", "docx", "odt"):
                yield from _documents_in_zip(kind, document, expansion, depth)
            else:
                yield kind, document, None
    except BombError:
        raise
    except DocumentError as error:
        yield error


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> IO[bytes]:
    if member.flag_bits & 1:
        raise unreadable(name, tr("it is encrypted with a password"))
    # With other methods, zipfile unpacks without bound before it checks the size that a member declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise unreadable(name, tr("it is packed with a method other than zip's usual Deflate, so unpack it first"))
    try:
        return archive.open(member)
    except (NotImplementedError, ValueError, OverflowError, OSError) as error:
        raise zipfile.BadZipFile from error


def _inner_suffix(document: Document) -> str:
    suffixes = PurePosixPath(document.name.lower()).suffixes
    return next((suffix for suffix in reversed(suffixes) if suffix not in DECOMPRESSORS), "")


def _documents_in_zip(
    kind: str, document: Document, expansion: Expansion, depth: int
) -> Iterator[Found | DocumentError]:
    try:
        archive = zipfile.ZipFile(document.stream if document.stream.seekable() else io.BytesIO(document.data()))
    except (NotImplementedError, ValueError) as error:
        raise zipfile.BadZipFile from error
    with archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
        expansion.unpack(sum(member.file_size for member in members), len(members))
        names = set(archive.namelist())
        if kind != "zip":
            yield kind, document, archive
        elif {"[Content_Types].xml", "_rels/.rels"} <= names:
            yield "docx", document, archive
        elif {"mimetype", "content.xml"} <= names:
            yield "odt", document, archive
        else:
            attached = attachments(names, partial(_start_of, archive))
            for member in members:
                if member.filename in attached or is_hidden(member.filename):
                    continue
                name = f"{document.name}/{''.join(filter(str.isprintable, member.filename))}"
                try:
                    with naming_failures(name), open_member(archive, member, name) as stream:
                        inner = Document(name, PurePosixPath(name).suffix.lower(), counted(stream), document.options)
                        yield from documents_in(inner, expansion, depth + 1)
                except BombError:
                    raise
                except DocumentError as error:
                    yield error


def _start_of(archive: zipfile.ZipFile, name: str) -> bytes:
    """Whatever is wrong with the member is reported when its turn comes."""
    with suppress(DocumentError), naming_failures(name), open_member(archive, archive.getinfo(name), name) as stream:
        return stream.read(LARGEST_CHAT)
    return b""
