"""Build every method on the same text, and print perplexity and accuracy side by side."""

import json
import math
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from keyboard_app.commands.running import whole_number
from keyboard_app.errors import ForetypeError, reason
from keyboard_app.files import check_writable
from keyboard_app.language.model_file import encode_model
from model_builder.commands.evaluate import accuracy
from model_builder.commands.options import add_corpus_arguments, recipe_from
from model_builder.commands.output import print_table, save_model
from model_builder.evaluation.comparison import compare
from model_builder.progress import Progress

_COLUMNS = {"top1": "top-1 %", "top3": "top-3 %", "top5": "top-5 %", "saved": "keys saved %", "size_mb": "MB"}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FOLDER", help="keep the models, as METHOD.msgpack")
    parser.add_argument("--json", action="store_true", help="print a JSON object keyed by method")
    meaning = "hold back a tenth of the lines, but no more than this (default 3000)"
    parser.add_argument("--test-lines", type=whole_number(1, 1_000_000), default=3000, metavar="N", help=meaning)
    add_corpus_arguments(parser, lambda key: key.name != "method")


def run(options: Namespace) -> None:
    recipe = recipe_from(options)
    if options.output:
        _make_folder(options.output)
    figures: dict[str, dict[str, Any]] = {}
    for result in compare(recipe, options.test_lines, Progress(bars=True, notes=True)):
        method = result.model.header.method
        size = sum(map(len, encode_model(result.model))) / 1e6
        figures[method] = {"perplexity": result.perplexity, **accuracy(result.typing), "size_mb": round(size, 2)}
        if options.output:
            save_model(result.model, options.output / f"{method}.msgpack", Progress())
    if options.json:
        # JSON has no word for infinity, but a number too large to hold reads back as it.
        print(json.dumps(figures, indent=2).replace("Infinity", "1e999"))
        return
    rows = [
        [method, _perplexity(row["perplexity"]), *(f"{row[key]:.2f}" for key in _COLUMNS)]
        for method, row in figures.items()
    ]
    print_table([["method", "perplexity", *_COLUMNS.values()], *rows])
    print(f"\nOn {result.typing.words:,} words held back, {result.typing.percent_unknown:.1f}% of them unknown.")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ForetypeError(f"Cannot create the folder {folder}: {reason(error)}.") from error
    check_writable(folder / "mle.msgpack")


def _perplexity(value: float | None) -> str:
    return "none" if value is None else "infinite" if math.isinf(value) else f"{value:,.1f}"
