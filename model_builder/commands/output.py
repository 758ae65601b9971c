"""Writing a command's results."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.files import check_writable, replacing
from keyboard_app.language.model_file import LARGEST_FILE, Model, encode_model
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.progress import Progress
from model_builder.recipe import Recipe


def check_target(target: Path, recipe: Recipe, other_inputs: Iterable[Path] = (), *, is_model: bool = False) -> None:
    """Before any work is done. A slip of the hand must not replace the corpus with the result."""
    check_writable(target)
    if target.exists() and any(
        os.path.exists(path) and target.samefile(path) for path in (*_inputs(recipe, is_model), *other_inputs)
    ):
        raise ForetypeError(f"Cannot write {target}: it is one of the inputs.")


def _inputs(recipe: Recipe, but_for_models: bool) -> Iterator[Path]:
    for key in fields(recipe):
        if key.type == tuple[Path, ...]:
            yield from getattr(recipe, key.name)
    for source in recipe.sources:
        yield source.path
        # A model that is kept in its corpus's folder is not text, and may be built again.
        yield from (path for path in source.files() if not (but_for_models and path.suffix == ".msgpack"))


def save_model(model: Model, path: Path, progress: Progress) -> None:
    parts = encode_model(model)
    size = sum(map(len, parts))
    if size > LARGEST_FILE:
        raise ForetypeError(f"Cannot write {path}: the model would be larger than the limit of 2 GB.")
    with replacing(path) as file:
        file.writelines(parts)
    if progress.bars:
        words, longer = len(model.vocabulary) - FIRST_WORD_ID, sum(model.header.ngrams[1:])
        progress.note(f"Wrote {path}: {words:,} words and {longer:,} longer n-grams in {size / 1e6:.2f} MB.")
        progress.note(f'To type with it: foretype-model use "{path}"')


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """The first column is text, and the others are figures."""
    first, *widths = (max(map(_width, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print("  ".join([name + " " * (first - _width(name)), *map(str.rjust, cells, widths)]).rstrip())


def _width(text: str) -> int:
    """In a terminal, where a Hindi vowel sign may take no column and a Korean syllable takes two."""
    spacing = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in spacing)
