"""Reads a recipe's sources as blocks of lines."""

import os
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from keyboard_app.documents.plain import BLOCK_BYTES, DocumentError
from keyboard_app.documents.reading import ReadOptions, read_document
from keyboard_app.errors import ForetypeError
from keyboard_app.language.scripts import NO_SPACES, lacks_spaces
from model_builder.progress import Progress
from model_builder.recipe import Recipe


class Text(NamedTuple):
    source: int  # Its place in the recipe.
    lines: str  # Whole lines, a few MB at most.


def read_sources(recipe: Recipe, progress: Progress) -> Iterator[Text]:
    """A file that cannot be read is named and passed over, unless there is no other text at all."""
    files = [source.files() for source in recipe.sources]
    problems: list[DocumentError] = []
    found_text = False
    size = sum(os.path.getsize(path) for path in chain(*files) if os.path.isfile(path))
    with progress.bar("Reading", size) as bar:
        for number, source in enumerate(recipe.sources):
            options = ReadOptions(source.author or recipe.author, source.column or recipe.column, recipe.language)
            blocks = (block for path in files[number] for block in _read(path, options, problems.append, bar.update))
            for lines in _gather(blocks):
                found_text = True
                while problems:
                    progress.note(f"Skipped: {problems.pop(0)}")
                yield Text(number, lines)
    last = problems.pop() if problems and not found_text else None
    for problem in problems:
        progress.note(f"Skipped: {problem}")
    if last:
        raise last
    if not found_text:
        names = ", ".join(str(source.path) for source in recipe.sources[:3])
        raise ForetypeError(f"The corpus is empty: there is no text in {names}.")


def take_opening(texts: Iterator[Text], characters: int) -> list[Text]:
    """The first blocks, until they hold more than this."""
    opening = []
    while characters >= 0 and (text := next(texts, None)):
        opening.append(text)
        characters -= len(text.lines)
    return opening


def _read(
    path: Path, options: ReadOptions, skipped: Callable[[DocumentError], object], advance: Callable[[int], object]
) -> Iterator[str]:
    for number, block in enumerate(read_document(path, options, skipped, advance)):
        if number == 0 and lacks_spaces(block):
            skipped(DocumentError(f"Cannot use {path}: {NO_SPACES} (run it through a word segmenter first)."))
            return
        if block and not block.isspace():
            yield block


def _gather(blocks: Iterator[str]) -> Iterator[str]:
    """Many small files make one block, since each block has a cost of its own."""
    gathered, size = [], 0
    for block in blocks:
        gathered.append(block)
        size += len(block)
        if size > BLOCK_BYTES // 2:
            yield "\n".join(gathered)
            gathered, size = [], 0
    if gathered:
        yield "\n".join(gathered)
