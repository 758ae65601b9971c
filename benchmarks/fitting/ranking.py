"""Fits the boosts for repeated words and the weights of typed letter case, for keystrokes saved.

    python -m benchmarks.fitting.ranking TEXT... [--document TEXT]

A message has few words to repeat, so give a document too: its earlier lines stay before the caret. Every fourth
message is typed without capitals, as by someone who skips Shift.
"""

from pathlib import Path

from benchmarks.fitting.search import Limits, Parameter, argument_parser, constant, fit, run
from benchmarks.fitting.texts import (
    Text,
    add_model_argument,
    add_text_arguments,
    new_predictor,
    percent_saved,
    read_texts,
)
from keyboard_app import Predictor
from keyboard_app.language.letters import lower
from keyboard_app.prediction import matching, repetition

# With well-written text alone, the best fit would never offer a name after a small letter.
_WITHOUT_SHIFT_EVERY = 4


def parameters() -> list[Parameter]:
    return [
        constant(repetition, "_BOOST", step=0.1),
        constant(repetition, "_RARITY_POWER", step=0.05, lowest=-1, highest=0),
        constant(repetition, "_WORD_SHARE", step=0.1),
        constant(repetition, "_NEW_WORD_SHARE", step=0.1),
        constant(repetition, "_PAIR_SHARE", step=0.05),
        constant(repetition, "_TRIPLE_SHARE", step=0.3),
        constant(repetition, "_PADDING", step=20.0),
        constant(matching, "_CAPITAL_FOR_ANY_WORD", step=0.015, lowest=0.001, highest=1),
        constant(matching, "_NAME_WITHOUT_CAPITAL", step=0.1, lowest=0.001, highest=1),
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    add_text_arguments(parser, words=4000)
    add_model_argument(parser)
    parser.add_argument("--document", type=Path, action="append", default=[], metavar="TEXT", help="running text")
    options = parser.parse_args()
    model = Predictor(options.model).model
    tuning, held_out = read_texts(options.texts, options.words)
    for text in (*tuning, *held_out):
        text[::_WITHOUT_SHIFT_EVERY] = [lower(line, model.header.language) for line in text[::_WITHOUT_SHIFT_EVERY]]
    for first, second in zip(*read_texts(options.document, options.words), strict=True):
        tuning.append(["\n".join(first)])
        held_out.append(["\n".join(second)])

    def score(texts: list[Text]) -> float:
        return percent_saved(new_predictor(model), texts)

    fit(parameters(), score, tuning, held_out, Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
