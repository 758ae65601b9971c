"""The `foretype` command and its subcommands."""

import json
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from keyboard_app import __version__
from keyboard_app.commands.running import Parser, run_command, whole_number
from keyboard_app.commands.serve import MOST_WORDS, serve
from keyboard_app.errors import ForetypeError
from keyboard_app.personal.profile import profile_folder
from keyboard_app.personal.settings import SettingsFile
from keyboard_app.prediction.predictor import Predictor


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(prog="foretype", description="Type with fewer keystrokes. With no command, opens the window.")
    parser.add_argument("--version", action="version", version=f"Foretype {__version__}")
    parser.set_defaults(run=_write, file=None, model=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    write = commands.add_parser("write", help="open the writing window")
    write.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a text file to open or create")

    suggest = commands.add_parser("suggest", help="print the words that could come next")
    suggest.add_argument("text", metavar="TEXT", help="the text before the caret; end it with a space for a new word")
    suggest.add_argument("-k", type=whole_number(1, MOST_WORDS), default=5, help="how many words (default 5)")
    suggest.add_argument("--json", action="store_true", help="print a JSON array")
    suggest.add_argument("--no-stopwords", action="store_true", help='leave out words such as "the" and "of"')
    suggest.set_defaults(run=_suggest)

    serving = commands.add_parser("serve", help="answer JSON lines on standard input")
    serving.set_defaults(run=_serve)

    for command in (parser, write, suggest, serving):
        command.add_argument("--model", type=Path, metavar="FILE", default=SUPPRESS, help="a model file to use")
    return run_command(parser, arguments)


def _predictor(options: Namespace) -> Predictor:
    settings, problem = SettingsFile(profile_folder()).load()
    if problem:
        print(f"foretype: {problem}", file=sys.stderr)
    return Predictor(options.model, allow_offensive=settings.allow_offensive)


def _write(options: Namespace) -> int:
    predictor = _predictor(options)
    try:
        from keyboard_app.ui.write import write  # Only the window may pay for Qt.
    except ImportError as error:
        raise ForetypeError(f"Cannot open a window: Qt does not load ({error}); see the README.") from error
    return write(predictor, profile_folder(), options.file)


def _suggest(options: Namespace) -> None:
    suggestions = _predictor(options).suggest(options.text, options.k, stopwords=not options.no_stopwords)
    if options.json:
        print(json.dumps([asdict(suggestion) for suggestion in suggestions], ensure_ascii=False))
        return
    width = max((len(suggestion.word) for suggestion in suggestions), default=0)
    for suggestion in suggestions:
        print(f"{suggestion.word:<{width}}  {suggestion.probability:<9.4g}  context {suggestion.context_length}")


def _serve(options: Namespace) -> None:
    serve(_predictor(options), sys.stdin.buffer, sys.stdout.buffer)
