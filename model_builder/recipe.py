"""What to build a model from, and how: from a TOML file or from a list of paths."""

import dataclasses
import difflib
import math
import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keyboard_app.documents.plain import read_blocks
from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import LONGEST_ORDER

RECIPE_VERSION = 1
LARGEST_RECIPE = 200_000


@dataclass(frozen=True)
class Source:
    path: Path
    weight: float = 1.0
    licence: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        _check_range("weight", self.weight, 0.001, 1000)

    def files(self) -> list[Path]:
        """In an order that is the same on every system. Hidden files are not part of a corpus."""
        if not os.path.exists(self.path):
            raise ForetypeError(f"The source {self.path} does not exist.")
        if not self.path.is_dir():
            return [self.path]
        names = sorted(path.relative_to(self.path).parts for path in self.path.rglob("*") if path.is_file())
        return [self.path.joinpath(*parts) for parts in names if not any(p.startswith(".") for p in parts)]


@dataclass(frozen=True)
class Recipe:
    """Each field is a key of the TOML file. docs/builder.md says what they mean."""

    sources: tuple[Source, ...] = ()
    language: str = "en"
    licence: str = ""
    order: int = 5
    size_mb: float = 32.0
    max_words: int = 120_000
    dictionaries: tuple[Path, ...] = ()
    top_up: tuple[Path, ...] = ()
    extra_words: tuple[Path, ...] = ()
    not_words: tuple[Path, ...] = ()
    offensive: tuple[Path, ...] = ()
    not_offensive: tuple[Path, ...] = ()

    def __post_init__(self) -> None:
        _check_range("order", self.order, 1, LONGEST_ORDER)
        _check_range("size_mb", self.size_mb, 0.05, 1900)
        _check_range("max_words", self.max_words, 1, 2_000_000)
        if not re.fullmatch("[a-z]{2,3}", self.language):
            raise ForetypeError(f'language must be a code such as "en" or "de", not "{self.language}".')


def recipe_for(paths: Sequence[Path], root: Path | None = None) -> Recipe:
    """One TOML file is a recipe. Anything else is a list of sources of equal weight."""
    recipes = [path for path in paths if path.suffix.lower() == ".toml"]
    if not recipes:
        return Recipe(tuple(map(Source, paths)))
    if len(paths) > 1:
        raise ForetypeError(f"The recipe {recipes[0]} lists its own sources: give it alone.")
    return read_recipe(recipes[0], root)


def read_recipe(path: Path, root: Path | None = None) -> Recipe:
    """Paths are taken from the recipe's folder; `{root}` in one stands for the corpus folder."""
    text = next(read_blocks(path), "")
    try:
        if len(text) > LARGEST_RECIPE:
            raise ForetypeError(f"it is longer than {LARGEST_RECIPE:,} characters.")
        keys = tomllib.loads(text)
        if _typed("version", keys.pop("version", RECIPE_VERSION), int) > RECIPE_VERSION:
            raise ForetypeError("it is for a newer Foretype.")
        own_root = path.parent / _typed("root", keys.pop("root", "."), str)
        recipe = _build(Recipe, keys, path.parent, (root or own_root).absolute())
        if not recipe.sources:
            raise ForetypeError("it has no [[sources]].")
    except (tomllib.TOMLDecodeError, RecursionError, ForetypeError) as error:
        raise ForetypeError(f"Cannot use the recipe {path}: {str(error).rstrip('.')}.") from error
    assert isinstance(recipe, Recipe)
    return recipe


def _build(kind: Any, keys: dict[str, Any], folder: Path, root: Path) -> Any:
    """Fill a dataclass from a TOML table, checking each key's name and type."""
    types = {field.name: field.type for field in dataclasses.fields(kind)}
    if kind is Source and "path" not in keys:
        raise ForetypeError("a source has no path.")

    def convert(name: str, value: Any, wanted: Any) -> Any:
        if wanted is Path:
            return folder / _typed(name, value, str).replace("{root}", str(root))
        if wanted is Source:
            return _build(Source, _typed(name, value, dict), folder, root)
        if hasattr(wanted, "__args__"):
            values = value if isinstance(value, list) else [value]
            return tuple(convert(name, item, wanted.__args__[0]) for item in values)
        return _typed(name, value, wanted)

    for name in keys:
        if name not in types:
            guess = difflib.get_close_matches(name, types, 1)
            raise ForetypeError(f'there is no key "{name}"' + (f' (is "{guess[0]}" meant?)' if guess else ""))
    return kind(**{name: convert(name, value, types[name]) for name, value in keys.items()})


def _typed(name: str, value: Any, wanted: type) -> Any:
    if wanted is float and type(value) is int:
        return float(value)
    if type(value) is not wanted:
        words = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
        raise ForetypeError(f"{name} must be {words.get(wanted, 'a table')}, not {value!r}.")
    return value


def _check_range(name: str, value: float, least: float, most: float) -> None:
    if not (math.isfinite(value) and least <= value <= most):
        raise ForetypeError(f"{name} must be from {least:,} to {most:,}, not {value}.")
