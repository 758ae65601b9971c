"""Reads a layout file and those it includes, line by line. docs/layouts.md describes the format."""

import os
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from keyboard_app.access.layout import SIZES
from keyboard_app.documents.text_file import open_text
from keyboard_app.errors import ForetypeError, reason
from keyboard_app.translation import tr

SUFFIX = ".txt"
LARGEST_FILE = 100_000
MOST_INCLUDES = 10

# Lines that say something about one key, with an example of each.
_FACTS = {
    "accents": "accents e é è",
    "key": "key copy {ctrl+c}",
    "text": "text thanks Thank you",
    "label": "label {enter} Go",
    "name": "name , comma",
}
_KEYWORDS = ("version", "title", "include", "layer", "row", *_FACTS)


class Line(NamedTuple):
    path: Path
    number: int
    keyword: str
    words: list[str]

    def error(self, cause: str) -> ForetypeError:
        return ForetypeError(
            tr("{name}, line {number}: {cause}.", name=self.path.name, number=self.number, cause=cause)
        )


class WrittenLayer(NamedTuple):
    heading: Line
    rows: list[Line]


@dataclass
class Source:
    """What the files say, before any key is made of it."""

    start: Line
    # By size and name.
    layers: dict[tuple[str, str], WrittenLayer] = field(default_factory=dict)
    # By keyword and the key that the line is about.
    facts: dict[tuple[str, str], Line] = field(default_factory=dict)


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= 30 else f'"{text[:30]}…"'


def in_braces(word: str) -> str | None:
    """The name in "{Page-Up}", as "page_up". Braces with no name between them are only text."""
    match = re.fullmatch(r"\{(\w.*|.*\w)\}", word)
    return plain_name(match[1]) if match else None


def plain_name(name: str) -> str:
    return re.sub(r"(?<=\w)-(?=\w)", "_", name.lower())


def identity(word: str) -> str:
    """The one spelling under which a key's label, name and accents are kept."""
    name = in_braces(word)
    return word if name is None else f"{{{name}}}"


def files_in(folder: Path) -> dict[str, Path]:
    """The layout files by their stems. Names are only ever looked up here, so none can lead out of the folder."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return {}
    # Editors leave hidden lock files, and macOS "._" files, beside the real one.
    return {
        path.stem: path
        for path in paths
        if path.suffix.lower() == SUFFIX and not path.name.startswith((".", "~$")) and os.path.isfile(path)
    }


def find_file(name: str, folder: Path) -> Path | None:
    files = files_in(folder)
    return files.get(name) or next((path for stem, path in files.items() if _folded(stem) == _folded(name)), None)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def read_text(path: Path) -> str:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise ForetypeError(tr("Cannot open {path}: {reason}.", path=path, reason=reason(error))) from error
    if size > LARGEST_FILE:
        raise ForetypeError(
            tr("{name} is larger than the limit of {limit} kB.", name=path.name, limit=LARGEST_FILE // 1000)
        )
    return unicodedata.normalize("NFC", open_text(path)[1])


def read_lines(path: Path) -> list[Line]:
    """The lines that say something, of which the first gives the version."""
    lines = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        words = text.lstrip("\ufeff").split()
        if words and not words[0].startswith("#"):
            lines.append(Line(path, number, words[0].lower().removesuffix(":"), words[1:]))
    first = lines[0] if lines else Line(path, 1, "", [])
    if first.keyword != "version":
        raise first.error(tr('a layout must be plain text that begins with "version 1"'))
    if first.words != ["1"]:
        raise first.error(tr("this Foretype reads version 1, not {version}", version=quoted(" ".join(first.words))))
    for line in lines:
        if re.search("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd]", line.keyword + "".join(line.words)):
            raise line.error(tr("it holds a damaged or invisible character, so retype it and save the file as UTF-8"))
        if line.keyword not in _KEYWORDS:
            word, known = quoted(line.keyword), ", ".join(_KEYWORDS)
            raise line.error(tr("{word} is not one of the line beginnings {known}", word=word, known=known))
    return lines


def read_source(path: Path, folders: Sequence[Path]) -> Source:
    """An include is looked for in `folders`, from that of the including file onwards."""
    return _read(path, folders, (), [])


def _read(path: Path, folders: Sequence[Path], parents: tuple[Path, ...], included: list[Path]) -> Source:
    lines = read_lines(path)
    source = Source(lines[0])
    for line in lines:
        if line.keyword == "include":
            target = _target(line, folders[folders.index(path.parent) :])
            if target in parents:
                raise line.error(tr("{one} and {other} include each other", one=target.name, other=path.name))
            included.append(target)
            if len(included) > MOST_INCLUDES:
                raise line.error(tr("a layout may have at most {most} includes in all", most=MOST_INCLUDES))
            base = _read(target, folders, (*parents, path), included)
            source.layers |= base.layers
            source.facts |= base.facts
    source.layers |= _layers(lines)
    source.facts |= {_subject(line): line for line in lines if line.keyword in _FACTS}
    return source


def _target(line: Line, folders: Sequence[Path]) -> Path:
    name = re.sub(r"(?i)\.txt$", "", " ".join(line.words))
    for folder in folders:
        # A user's qwerty.txt that includes "qwerty" means the built-in one.
        if (path := find_file(name, folder)) and path != line.path:
            return path
    raise line.error(tr("{name} is neither built in nor another file in the layouts folder", name=quoted(name)))


def _layers(lines: list[Line]) -> dict[tuple[str, str], WrittenLayer]:
    layers: dict[tuple[str, str], WrittenLayer] = {}
    layer = None
    for line in lines:
        if line.keyword == "layer":
            layer = WrittenLayer(line, [])
            for size, name in _places(line):
                if (size, name) in layers:
                    earlier = layers[size, name].heading.number
                    raise line.error(
                        tr("the layer {name} was already begun on line {earlier}", name=quoted(name), earlier=earlier)
                    )
                layers[size, name] = layer
        elif line.keyword == "row":
            if layer is None:
                raise line.error(tr('a row needs a line such as "layer letters" above it'))
            layer.rows.append(line)
    return layers


def _places(heading: Line) -> list[tuple[str, str]]:
    names = [plain_name(word) for word in heading.words if word.lower() not in SIZES]
    sizes = [size for size in SIZES if size in map(str.lower, heading.words)]
    if len(names) != 1 or not re.fullmatch(r"\w+", names[0]):
        raise heading.error(tr('a layer needs a name of one word, as in "layer letters" or "layer letters compact"'))
    return [(size, names[0]) for size in sizes or SIZES]


def _subject(line: Line) -> tuple[str, str]:
    if len(line.words) < (1 if line.keyword == "accents" else 2):
        raise line.error(tr('something is missing, compared with "{example}"', example=_FACTS[line.keyword]))
    if line.keyword not in ("key", "text"):
        return line.keyword, identity(line.words[0])
    name = in_braces(line.words[0]) or plain_name(line.words[0])
    if not re.fullmatch(r"\w+", name):
        raise line.error(tr("the name {name} may hold only letters, digits and _", name=quoted(name)))
    return "key", f"{{{name}}}"
