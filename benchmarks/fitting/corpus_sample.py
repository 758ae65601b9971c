"""A sample of a recipe's corpus, small enough to build a model from for every trial."""

import argparse
from dataclasses import replace
from pathlib import Path

from model_builder.progress import Progress
from model_builder.recipe import Recipe
from model_builder.recipe_file import read_recipe
from model_builder.text.language import read_in_language
from model_builder.text.sources import Text

# Under this the builder starts no other process, whose time the search would not count.
_MEMORY_MB = 1400


def add_corpus_arguments(parser: argparse.ArgumentParser, sample: float) -> None:
    parser.add_argument("recipe", type=Path, metavar="RECIPE")
    parser.add_argument("--root", type=Path, help="the folder that {root} stands for in the recipe")
    parser.add_argument("--sample", type=float, default=sample, help=f"the share of the lines to build from ({sample})")


def read_sample(options: argparse.Namespace) -> tuple[Recipe, list[Text]]:
    """The recipe comes without the lists that weed and top up its words: they take longer than the rest of a build."""
    if not 0 < options.sample <= 1:
        raise SystemExit("--sample must be more than 0, and 1 at most.")
    recipe = read_recipe(options.recipe, options.root)
    recipe = replace(recipe, sample=options.sample, memory=_MEMORY_MB, spelling=(), top_up=(), not_words=())
    recipe, texts = read_in_language(recipe, Progress())
    return recipe, list(texts)
