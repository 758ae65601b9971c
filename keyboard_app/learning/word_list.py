"""Reads a list of words to add: a text file with a word or a name on each line."""

import sys
from pathlib import Path

from keyboard_app.documents.plain import decoded
from keyboard_app.errors import ForetypeError, reason
from keyboard_app.learning.checks import checked_words
from keyboard_app.translation import tr

_MOST_MEGABYTES = 10
_MOST_BYTES = _MOST_MEGABYTES * 1_000_000


def read_word_list(file: Path | None) -> list[str]:
    """None is standard input. A line that cannot be added is named, so that the list can be mended."""
    name = str(file) if file else tr("standard input")
    try:
        with file.open("rb") if file else sys.stdin.buffer as stream:
            data = stream.read(_MOST_BYTES + 1)
    except OSError as error:
        raise ForetypeError(tr("Cannot read {path}: {cause}.", path=name, cause=reason(error))) from error
    if len(data) > _MOST_BYTES:
        raise ForetypeError(tr("A word list may have up to {most} MB.", most=_MOST_MEGABYTES))
    lines = {number: line for number, line in enumerate(decoded(data, name).splitlines(), 1) if line.strip()}
    if not lines:
        raise ForetypeError(tr("There are no words in {path}.", path=name))
    for number, line in lines.items():
        try:
            checked_words(line)
        except ForetypeError as error:
            message = tr("Nothing was added, because of line {number}. {problem}", number=number, problem=error)
            raise ForetypeError(message) from error
    return list(lines.values())
