"""The files in what was chosen for Write like me, and one person's writing in each."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from keyboard_app.documents.attachments import LARGEST_CHAT, attachments
from keyboard_app.documents.document import Author, Message, Writer, listed
from keyboard_app.documents.formats import is_hidden
from keyboard_app.documents.options import ReadOptions
from keyboard_app.documents.plain import DocumentError
from keyboard_app.documents.reading import STANDARD_INPUT, read_passages
from keyboard_app.errors import ForetypeError
from keyboard_app.language.secrets import mentions_secret
from keyboard_app.language.vocabulary import Vocabulary
from keyboard_app.learning.checks import storable
from keyboard_app.translation import tr

_AUTHORS_NAMED = 5
# Nobody types a line this long twice: it is a signature, or the same mail in another folder.
_SHORTEST_COPY = 80


class Listed(str):
    """An author as listed. Unlike a name that was typed, "Ann" then does not stand for "Ann <ann@example.org>"."""


def source_name(file: Path) -> str:
    return storable(os.path.realpath(file))


def files_in(paths: Iterable[Path], skipped: list[str]) -> list[Path]:
    """Each file once. A folder's hidden files are left out, and so is what was attached to a chat."""
    files: list[Path] = []
    for path in map(Path, paths):
        if path == STANDARD_INPUT or (os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)):
            raise ForetypeError(tr("Cannot learn from {path}: save the text as a file first.", path=path))
        files += _walk(path, skipped) if os.path.isdir(path) else [path]
    by_name = {source_name(file): file for file in files}
    by_path = {file.absolute().as_posix(): file for file in by_name.values()}
    attached = attachments(by_path, _start_of)
    return [file for name, file in by_path.items() if name not in attached]


class OwnWriting:
    """`names` are the authors who are the user. None stands for the only author that there is."""

    def __init__(self, names: Collection[str] | None, skipped: list[str], vocabulary: Vocabulary) -> None:
        self._names, self._skipped = names, skipped
        self._is_mine = cache(partial(_is_among, names))
        self._options = ReadOptions(language=vocabulary.language, vocabulary=vocabulary)
        self._copies: set[int] = set()
        self.authors: set[Author] = set()

    def of(self, file: Path, advance: Callable[[int], object]) -> Iterator[str]:
        authors: Counter[Author] = Counter()
        writer = Writer(self._is_mine, is_named=bool(self._names))
        for passage in read_passages(file, self._options, writer, advance):
            if isinstance(passage, DocumentError):
                self._skipped.append(str(passage))
            elif isinstance(passage, Message):
                authors[passage.author] += 1
                self.authors.add(passage.author)
                if self._is_mine(passage.author):
                    yield from filter(self._is_new, passage.text.splitlines())
            else:
                yield passage
        if authors and not any(map(self._is_mine, authors)):
            others = listed((str(author) for author, _ in authors.most_common()), _AUTHORS_NAMED)
            you = listed(self._names or ()) or tr("you")
            self._skipped.insert(
                0, tr("{file} has no messages from {you}, only from {others}.", file=file.name, you=you, others=others)
            )

    def _is_new(self, line: str) -> bool:
        if len(line) < _SHORTEST_COPY:
            return True
        is_new = hash(line) not in self._copies
        self._copies.add(hash(line))
        return is_new or mentions_secret(line)  # Without it, the secret below it would pass for prose.


def _is_among(names: Collection[str] | None, author: Author) -> bool:
    return names is None or any(
        name == str(author) if isinstance(name, Listed) else author.is_called(name) for name in names
    )


def _walk(top: Path, skipped: list[str]) -> Iterator[Path]:
    def skip(error: OSError) -> None:
        skipped.append(tr("Cannot read {name}.", name=error.filename))

    for folder, inner, names in os.walk(top, onerror=skip):
        inner[:] = sorted(name for name in inner if not is_hidden(name))
        yield from filter(os.path.isfile, (Path(folder, name) for name in sorted(names) if not is_hidden(name)))


def _start_of(name: str) -> bytes:
    with suppress(OSError), open(name, "rb") as file:
        return file.read(LARGEST_CHAT)
    return b""
