"""Make a model from text."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from keyboard_app.errors import ForetypeError
from model_builder.arpa.writing import check_method_fits_arpa
from model_builder.build import build
from model_builder.commands.options import add_corpus_arguments, recipe_from
from model_builder.commands.output import check_target, save_model
from model_builder.progress import Progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the model file to write")
    parser.add_argument("--arpa", type=Path, metavar="FILE", help="write the model in ARPA format too")
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    add_corpus_arguments(parser)


def run(options: Namespace) -> None:
    recipe, progress = recipe_from(options), Progress(bars=not options.quiet, notes=True)
    check_target(options.output, recipe, options.paths, is_model=True)
    if options.arpa:
        if options.arpa.resolve() == options.output.resolve():
            raise ForetypeError("The model and its ARPA form need different names.")
        check_target(options.arpa, recipe, options.paths)
        check_method_fits_arpa(recipe.method)
    save_model(build(recipe, progress, options.arpa), options.output, progress)
