"""Make a model from an ARPA file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from model_builder.arpa.importing import import_arpa
from model_builder.commands.options import add_recipe_options, only, recipe_from
from model_builder.commands.output import check_target, save_model
from model_builder.progress import Progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("arpa", type=Path, metavar="ARPA", help="it may be compressed")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")
    add_recipe_options(parser, only(names=["language", "licence", "stopwords", "offensive", "not_offensive"]))


def run(options: Namespace) -> None:
    recipe, progress = recipe_from(options), Progress(bars=True, notes=True)
    check_target(options.output, recipe, [options.arpa])
    save_model(import_arpa(options.arpa, recipe, progress), options.output, progress)
