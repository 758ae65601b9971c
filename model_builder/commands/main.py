"""The `foretype-model` command."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from keyboard_app.commands.running import Parser, run_command
from keyboard_app.files import check_writable, replacing
from keyboard_app.language.model_file import encode_model
from model_builder.build import build
from model_builder.progress import Progress
from model_builder.recipe import recipe_for


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="foretype-model")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("build")
    command.add_argument("sources", nargs="+", type=Path)
    command.add_argument("-o", "--output", type=Path, required=True)
    command.add_argument("--root", type=Path)
    command.set_defaults(run=_build)
    return run_command(parser, arguments)


def _build(options: Namespace) -> None:
    check_writable(options.output)
    model = build(recipe_for(options.sources, options.root), Progress(shown=True))
    with replacing(options.output) as file:
        file.writelines(encode_model(model))
    print(model.header.ngrams)
