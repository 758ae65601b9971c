"""Fits how sure a suggestion of several words must be, for keystrokes saved.

    python -m benchmarks.fitting.phrases TEXT...

A wrong phrase costs only the slot that it takes. The effort of reading it is not counted.
"""

import statistics

from benchmarks.fitting.search import Limits, Parameter, argument_parser, constant, fit, run
from benchmarks.fitting.texts import Text, add_model_argument, add_text_arguments, new_predictor, read_texts
from keyboard_app import Predictor
from keyboard_app.language.letters import lower, tidy
from keyboard_app.language.tokenizer import word_spans
from keyboard_app.prediction import phrases

_SLOTS = 5


def parameters() -> list[Parameter]:
    return [
        constant(phrases, "_FIRST_WORD", step=0.1, highest=1),
        constant(phrases, "_LATER_WORDS", step=0.1, highest=1),
    ]


def keys_saved(predictor: Predictor, line: str) -> int:
    """By a typist who takes the longest right suggestion as soon as there is one. A pick brings its space."""
    spans = list(word_spans(line))
    saved = written_to = 0
    for place, (start, end) in enumerate(spans):
        if start < written_to:
            continue
        # Where each suggestion that would be right here ends.
        ends = {
            _plain(line[start:stop], predictor.language): stop for _, stop in spans[place : place + phrases._MOST_WORDS]
        }
        for caret in range(start, end):
            offered = phrases.with_phrase(predictor, line[:caret], predictor.words(line[:caret], _SLOTS), _SLOTS)
            if stop := max((ends.get(_plain(text, predictor.language), 0) for text in offered), default=0):
                written_to = stop + 1 if line.startswith(" ", stop) else stop
                saved += written_to - caret - 1
                break
    return saved


def _plain(text: str, language: str) -> str:
    return lower(tidy(text), language)


def main() -> None:
    parser = argument_parser(__doc__)
    add_text_arguments(parser, words=4000)
    add_model_argument(parser)
    options = parser.parse_args()
    model = Predictor(options.model).model

    def score(texts: list[Text]) -> float:
        predictor = new_predictor(model)
        return statistics.fmean(
            100 * sum(keys_saved(predictor, line) for line in text) / sum(map(len, text)) for text in texts
        )

    fit(parameters(), score, *read_texts(options.texts, options.words), Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
