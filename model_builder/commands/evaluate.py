"""Measure a model by simulating someone who types the given text."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from keyboard_app.commands.running import whole_number
from keyboard_app.errors import ForetypeError
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.prediction.simulation import Outcome, simulate
from model_builder.commands.options import add_model_argument, add_recipe_options, only, recipe_from
from model_builder.commands.output import print_table
from model_builder.progress import Progress
from model_builder.recipe import READING
from model_builder.text.lines import chosen_lines, lines_of
from model_builder.text.sources import read_sources

_LABELS = {
    "words": "Words",
    "top1": "Next word first, %",
    "top3": "Next word in the top 3, %",
    "top5": "Next word in the top 5, %",
    "saved": "Keystrokes saved, %",
    "unknown": "Unknown words, %",
    "p50_ms": "Answer time, median, ms",
    "p99_ms": "Answer time, 99th percentile, ms",
}


def add_arguments(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument("paths", nargs="+", type=Path, metavar="TEXT", help="files or folders; each line is a message")
    parser.add_argument("-k", type=whole_number(1, 100), default=5, help="suggestions on the bar (default 5)")
    parser.add_argument("--json", action="store_true", help="print a JSON object")
    parser.set_defaults(root=None)
    add_recipe_options(parser, only([READING], ["sample", "seed"]))


def run(options: Namespace) -> None:
    predictor = Predictor(options.model)
    progress = Progress(bars=True, notes=True)
    recipe = recipe_from(options)
    texts = chosen_lines(read_sources(recipe, Progress(notes=True)), recipe)  # Secrets too: only figures come out.
    lines = (line for text in texts for line in lines_of(text))
    outcome = simulate(predictor, progress.counter("Typing", "lines", lines), options.k)
    if not outcome.words:
        raise ForetypeError("The text has no words to type.")
    median, slow = (1000 * np.percentile(outcome.seconds, [50, 99])).tolist()
    figures = {**accuracy(outcome), "p50_ms": round(median, 3), "p99_ms": round(slow, 3)}
    if options.json:
        print(json.dumps(figures, indent=2))
    else:
        print_table([[label, f"{figures[key]:,.{0 if key == 'words' else 2}f}"] for key, label in _LABELS.items()])


def accuracy(outcome: Outcome) -> dict[str, float]:
    percents = {f"top{ranks}": outcome.top(ranks) for ranks in (1, 3, 5)}
    percents |= {"saved": outcome.percent_saved, "unknown": outcome.percent_unknown}
    return {"words": outcome.words} | {name: round(value, 2) for name, value in percents.items()}
