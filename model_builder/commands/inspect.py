"""Show a model's header and sizes, or the probabilities of what follows a context."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, fields
from typing import Any

import numpy as np

from keyboard_app.commands.running import whole_number
from keyboard_app.language.model_file import FORMAT_VERSION, Model, read_model
from keyboard_app.language.table import FINGERPRINT_BITS
from keyboard_app.language.vocabulary import FIRST_WORD_ID, LINE_ID
from keyboard_app.prediction.context import CONTEXT_CHARACTERS, ContextReader
from keyboard_app.resources import find_model
from model_builder.commands.options import add_model_argument
from model_builder.commands.output import print_table


def add_arguments(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument("words", nargs="?", metavar="CONTEXT", help="text from the start of a line")
    parser.add_argument("--context", metavar="CONTEXT", help="the same, as an option")
    parser.add_argument("-k", type=whole_number(1, 3_000_000), default=20, help="followers to list (default 20)")
    parser.add_argument("--json", action="store_true", help="print a JSON object")


def run(options: Namespace) -> None:
    path = find_model(options.model)
    model = read_model(path)
    context = options.words if options.context is None else options.context
    facts = _facts(model, path.stat().st_size)
    if context is not None:
        facts |= _transitions(model, context, options.k)
    if options.json:
        print(json.dumps(facts, indent=2, ensure_ascii=False, default=repr))
    elif context is None:
        _print_facts(facts)
    else:
        print(f"After: {' '.join(facts['context'])}\n")
        rows = [[row["token"], f"{row['probability']:.6f}", str(row["order"])] for row in facts["followers"]]
        print_table([["token", "probability", "order"], *rows])


def _facts(model: Model, size: int) -> dict[str, Any]:
    table = model.table
    arrays = {array.name: getattr(table, array.name).nbytes for array in fields(table)}
    return {
        "format": FORMAT_VERSION,
        **asdict(model.header),
        "words": len(model.vocabulary) - FIRST_WORD_ID,
        "rows": len(table.row_keys),
        "false_hit_rate": len(table.row_keys) / (len(table.bucket_rows) - 1) / (1 << FINGERPRINT_BITS),
        "bytes": {"file": size, "header and vocabulary": size - sum(arrays.values()), **arrays},
    }


def _transitions(model: Model, text: str, k: int) -> dict[str, Any]:
    """The table's own figures: marks included, and none of the predictor's re-ranking."""
    history = ContextReader(model).read(f"{text} "[-CONTEXT_CHARACTERS:], in_word=False).history
    followers = model.table.lookup(history)
    scores, factor = model.table.scores(followers, model.header.even_share)
    orders = np.ones(len(scores), int)
    for found in followers:
        orders[found.words] = found.length + 1
    possible = np.flatnonzero((np.arange(len(scores)) >= FIRST_WORD_ID) | (model.table.unigrams > 1e-11))
    names = model.vocabulary.forms
    return {
        "context": [names[token] for token in history],
        "followers": [
            {
                "token": "</s>" if token == LINE_ID else names[token],
                "probability": float(scores[token]) * factor,
                "order": int(orders[token]),
            }
            for token in possible[np.argsort(-scores[possible], kind="stable")[:k]].tolist()
        ],
    }


def _print_facts(facts: dict[str, Any]) -> None:
    sources, sizes = facts.pop("sources"), facts.pop("bytes")
    facts["ngrams"] = [f"{count:,} {order}-grams" for order, count in enumerate(facts["ngrams"], 1)]
    for name, value in facts.items():
        if value:
            print(f"{name.replace('_', ' '):<16}{_shown(value)}")
    print()
    print_table([["part", "bytes"], *([name, _shown(size)] for name, size in sizes.items())])
    print()
    columns = ("name", "weight", "words")
    print_table([["source", "weight", "words"], *([_shown(source.get(key)) for key in columns] for source in sources)])


def _shown(value: object) -> str:
    if isinstance(value, list):
        return "  ".join(map(_shown, value))
    return f"{value:,}" if isinstance(value, int) else f"{value:.3g}" if isinstance(value, float) else str(value)
