"""Reads a recipe from a TOML file."""

import dataclasses
import difflib
import tomllib
from pathlib import Path
from typing import Any

from keyboard_app.documents.plain import read_blocks
from keyboard_app.errors import ForetypeError
from model_builder.recipe import Recipe, Source, megabytes

RECIPE_VERSION = 1
LARGEST_RECIPE = 200_000
_LONGEST_CAUSE = 200
_LONGEST_PATH = 800


def read_recipe(path: Path, root: Path | None = None) -> Recipe:
    """Paths are taken from the recipe's folder; `{root}` in one stands for the corpus folder."""
    text = next(read_blocks(path), "")
    try:
        if len(text) > LARGEST_RECIPE:
            raise ForetypeError(f"it is longer than {LARGEST_RECIPE:,} characters.")
        keys = tomllib.loads("\n".join(text.splitlines()))
        if _typed("version", keys.pop("version", RECIPE_VERSION), int) > RECIPE_VERSION:
            raise ForetypeError("it is for a newer Foretype.")
        own_root = path.parent / _path_text("root", keys.pop("root", "."))
        recipe: Recipe = _fill(Recipe, keys, path.parent, (root or own_root).resolve())
        if not recipe.sources:
            raise ForetypeError("it has no [[sources]].")
    except (ValueError, OverflowError, RecursionError, ForetypeError) as error:
        cause = str(error).rstrip(".")
        cause = cause if len(cause) <= _LONGEST_CAUSE else cause[:_LONGEST_CAUSE] + "…"  # It may quote any value.
        raise ForetypeError(f"Cannot use the recipe {path}: {cause}.") from error
    return recipe


def _fill(kind: Any, keys: dict[str, Any], folder: Path, root: Path) -> Any:
    """Make a dataclass from a TOML table, checking each key's name and type."""
    known = {field.name: field for field in dataclasses.fields(kind)}

    def convert(name: str, value: Any, wanted: Any) -> Any:
        if wanted is Path:
            return folder / _path_text(name, value).replace("{root}", str(root))
        if wanted is Source:
            return _fill(Source, _typed(name, value, dict), folder, root)
        if hasattr(wanted, "__args__"):
            values = value if isinstance(value, list) else [value]
            return tuple(convert(name, item, wanted.__args__[0]) for item in values)
        if known[name].metadata.get("size") and isinstance(value, str):
            return megabytes(value)
        return _typed(name, value, wanted)

    for name in keys:
        if name not in known:
            guess = difflib.get_close_matches(name, known, 1)
            raise ForetypeError(f"there is no key {name!r}" + (f" (is {guess[0]!r} meant?)" if guess else ""))
    if kind is Source and "path" not in keys:
        raise ForetypeError("a source has no path.")
    return kind(**{name: convert(name, value, known[name].type) for name, value in keys.items()})


def _path_text(name: str, value: Any) -> str:
    text: str = _typed(name, value, str)
    if "\0" in text:
        raise ForetypeError(f"{name} holds a character that no path can have.")
    if len(text) > _LONGEST_PATH:
        raise ForetypeError(f"{name} is a path of more than {_LONGEST_PATH} characters.")
    return text


def _typed(name: str, value: Any, wanted: type) -> Any:
    if wanted is float and type(value) is int:
        return float(value)
    if type(value) is not wanted:
        words = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}
        raise ForetypeError(f"{name} must be {words.get(wanted, 'a table')}, not {value!r}.")
    return value
