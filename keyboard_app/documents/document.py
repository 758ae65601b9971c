"""What the reader of each format is given, and what it gives back."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from keyboard_app.documents.plain import DocumentError, encoding_of, too_large, unreadable

HEAD_BYTES = 1 << 16
LARGEST_IN_MEMORY = 500_000_000
_LONGEST_NAME = 80


@dataclass(frozen=True)
class Document:
    """A file, or a member of an archive, once any compression is undone."""

    name: str
    suffix: str  # In lower case. The inner one of a compressed file.
    stream: io.BufferedReader

    def head(self) -> bytes:
        """The first bytes, which stay unread."""
        return self.stream.peek(HEAD_BYTES)

    def data(self, limit: int = LARGEST_IN_MEMORY) -> bytes:
        whole = io.BytesIO()
        while chunk := self.stream.read(1 << 20):
            whole.write(chunk)
            if whole.tell() > limit:
                raise too_large(self.name, limit)
        return whole.getvalue()

    def text(self, limit: int) -> str:
        data = self.data(limit)
        return data.decode(encoding_of(data, self.name), "replace")

    def error(self, cause: str) -> DocumentError:
        return unreadable(self.name, cause)


@dataclass(frozen=True)
class Author:
    name: str
    address: str = ""

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address or "unknown"


# A phone's own messages do not name their sender.
OWNER = Author("Me")


@dataclass(frozen=True)
class Message:
    author: Author
    text: str


# An error is handed on like text, not raised, when the rest of the file can still be read.
Passage = str | Message | DocumentError


def one_line(text: str) -> str:
    """Soft hyphens go too: they only mark where a word may be broken."""
    return " ".join(text.replace("\xad", "").split())


def listed(names: Iterable[str], most: int = 20) -> str:
    """Names for an error message, which has to stay short."""
    shown = [f'"{one_line(name[:_LONGEST_NAME])}"' for name in islice(names, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")
