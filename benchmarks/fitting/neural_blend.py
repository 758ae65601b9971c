"""Fits how the paragraph model is mixed with the table, for keystrokes saved. The model must be installed.

python -m benchmarks.fitting.neural_blend TEXT...
"""

from benchmarks.fitting.cached_network import CachedNetwork, add_cache_argument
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
from keyboard_app.neural import blending


def parameters() -> list[Parameter]:
    return [
        constant(blending, "_MOST_TRUST", step=0.1),
        constant(blending, "_LEAST_TRUST", step=0.15),
        constant(blending, "_HALF_WAY_TOKENS", step=2.0, lowest=0.1),
        constant(blending, "_FLOOR", step=0.015, lowest=0.0001),
        constant(blending, "_SMALL_AT_SENTENCE_START", step=0.1, highest=1),
        constant(blending, "_LEAST_CAPITAL_SHARE", step=0.015, highest=0.5),
        constant(blending, "_MOST_CAPITAL_SHARE", step=0.04, lowest=0.5, highest=1),
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    add_text_arguments(parser, words=1000)
    add_model_argument(parser)
    add_cache_argument(parser)
    options = parser.parse_args()
    model = Predictor(options.model).model
    network = CachedNetwork(model, options.cache)

    def score(texts: list[Text]) -> float:
        predictor = new_predictor(model)
        predictor.use_layers(None, network.new_layer())
        return percent_saved(predictor, texts)

    fit(parameters(), score, *read_texts(options.texts, options.words), Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
