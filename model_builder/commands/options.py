"""The flags of the commands that read a corpus, made from the recipe's fields."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable, Collection
from dataclasses import Field, fields, replace
from pathlib import Path
from typing import Any

from keyboard_app.errors import ForetypeError
from keyboard_app.resources import LANGUAGES
from model_builder.recipe import Recipe, Source, megabytes
from model_builder.recipe_file import read_recipe


def add_model_argument(parser: ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help=f"a model file, or one of {', '.join(LANGUAGES)}")


def add_corpus_arguments(parser: ArgumentParser, wanted: Callable[[Field[Any]], bool] = lambda _: True) -> None:
    meaning = "files, folders, - for standard input, or one TOML recipe"
    parser.add_argument("paths", nargs="+", type=Path, metavar="SOURCE", help=meaning)
    parser.add_argument("--root", type=Path, metavar="FOLDER", help="what {root} stands for in a recipe")
    add_recipe_options(parser, wanted)


def add_recipe_options(parser: ArgumentParser, wanted: Callable[[Field[Any]], bool]) -> None:
    groups: dict[str, Any] = {}
    for key in fields(Recipe):
        if key.metadata and wanted(key):
            name = key.metadata["group"]
            groups[name] = groups.get(name) or parser.add_argument_group(name)
            unit = " MB" if key.metadata.get("size") else ""
            default = f"{key.default:g}" if isinstance(key.default, float) else key.default
            meaning = key.metadata["help"] + (f" (default {default}{unit})" if key.default else "")
            groups[name].add_argument(f"--{key.name.replace('_', '-')}", default=SUPPRESS, help=meaning, **_kind(key))


def only(groups: Collection[str] = (), names: Collection[str] = ()) -> Callable[[Field[Any]], bool]:
    return lambda key: key.metadata["group"] in groups or key.name in names


def recipe_from(options: Namespace) -> Recipe:
    """A flag overrides the recipe file's key. Sources that are not in a recipe have equal weight."""
    paths = getattr(options, "paths", [])
    recipes = [path for path in paths if path.suffix.lower() == ".toml"]
    if recipes and len(paths) > 1:
        raise ForetypeError(f"The recipe {recipes[0]} lists its own sources: give it alone.")
    recipe = read_recipe(recipes[0], options.root) if recipes else Recipe(tuple(map(Source, paths)))
    given = {key.name: getattr(options, key.name) for key in fields(Recipe) if key.name in options}
    given |= {name: tuple(value) for name, value in given.items() if isinstance(value, list)}
    return replace(recipe, **given)


def _kind(key: Field[Any]) -> dict[str, Any]:
    kind: Any = key.type
    if kind is bool:
        return {"action": BooleanOptionalAction}
    if key.metadata.get("size"):
        return {"type": _parser(megabytes, "a size such as 32MB or 4GB"), "metavar": "SIZE"}
    if kind is str:
        return {"choices": key.metadata.get("choices"), "metavar": key.metadata.get("metavar")}
    if kind in (int, float):
        return {"type": _parser(kind, "a whole number" if kind is int else "a number"), "metavar": "N"}
    item = kind.__args__[0]
    if item is Path:
        return {"type": Path, "action": "append", "metavar": "FILE"}
    numbers = _parser(lambda text: [item(part) for part in text.split(",")], "numbers with commas between")
    return {"type": numbers, "metavar": "N,..."}


def _parser(parse: Callable[[str], Any], expected: str) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return parse(text)
        except (ValueError, ForetypeError):
            raise ArgumentTypeError(f"must be {expected}, not {text!r}") from None

    return checked
