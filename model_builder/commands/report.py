"""Describe a corpus in figures and charts, as one web page or as JSON."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from keyboard_app.errors import ForetypeError
from keyboard_app.files import replacing
from keyboard_app.resources import LANGUAGES, find_model, shipped_model
from model_builder.commands.options import add_corpus_arguments, only, recipe_from
from model_builder.commands.output import check_target
from model_builder.progress import Progress
from model_builder.recipe import CLEANING, READING
from model_builder.report.figures import WORD_LISTS, describe
from model_builder.report.page import render_page


def add_arguments(parser: ArgumentParser) -> None:
    meaning = "the page to write; a name that ends in .json gets the JSON"
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help=meaning)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    meaning = "the model whose words count as the language (default: the one shipped for it)"
    parser.add_argument("--model", type=find_model, metavar="FILE", help=meaning)
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    add_corpus_arguments(parser, only([READING, CLEANING], ["language", "memory", *WORD_LISTS]))


def run(options: Namespace) -> None:
    target = options.output
    if not (target or options.json):
        raise ForetypeError("Say where the report goes: -o report.html for a page, or --json for the figures.")
    recipe, progress = recipe_from(options), Progress(bars=not options.quiet, notes=True)
    if target:
        models = [options.model] if options.model else map(shipped_model, LANGUAGES)
        check_target(target, recipe, [*options.paths, *models])
    figures = describe(recipe, options.model, progress)
    as_json = json.dumps(figures, indent=2, ensure_ascii=False) + "\n"
    json_to_file = target and target.suffix.lower() == ".json"
    if target:
        content = as_json if json_to_file else render_page(figures)
        with replacing(target) as file:
            file.write(content.encode(errors="replace"))
        if progress.bars:
            progress.note(f"Wrote {target}.")
    if options.json and not json_to_file:
        print(as_json, end="")
