"""Fits the weights of a person's own words and habits, for keystrokes saved while each line is learned.

    python -m benchmarks.fitting.personal_words TEXT... [--neural]

Each TEXT is one person's writing, in order. Each half of it is typed in two places: at its start, with an empty store,
and at its end, with all the rest learned. The constants for large stores need a TEXT of 30,000 words or more.
"""

import statistics
from contextlib import closing

from benchmarks.fitting.cached_network import CachedNetwork, add_cache_argument
from benchmarks.fitting.search import Limits, Parameter, argument_parser, constant, fit, run
from benchmarks.fitting.texts import Text, add_model_argument, add_text_arguments, new_predictor, opening, read_halves
from keyboard_app import Predictor
from keyboard_app.language.model_file import Model
from keyboard_app.learning import personal_words
from keyboard_app.learning.store import Store
from keyboard_app.prediction.simulation import simulate


def parameters() -> list[Parameter]:
    return [
        constant(personal_words, "_GAIN", lowest=0.01),
        constant(personal_words, "_LEAST_EXPECTED", step=0.002, lowest=0.0001),
        constant(personal_words, "_WORD_SHARE", step=0.025),
        constant(personal_words, "_NEW_WORD_SHARE", step=0.1),
        constant(personal_words, "_WORD_PADDING", lowest=1),
        constant(personal_words, "_PAIR_SHARE"),
        constant(personal_words, "_PAIR_PADDING", step=1.5),
        constant(personal_words, "_TRIPLE_SHARE"),
        constant(personal_words, "_TRIPLE_PADDING", step=1.5),
        constant(personal_words, "_DISCOUNT", highest=0.99),
        constant(personal_words, "_AGREEMENT_POWER", highest=1),
        constant(personal_words, "_FRESH_WORD_BOOST"),
        constant(personal_words, "_FRESH_WORD_TOKENS", lowest=1),
        constant(personal_words, "_FRESH_SEQUENCE_BOOST"),
        constant(personal_words, "_FRESH_SEQUENCE_TOKENS", lowest=1),
        constant(personal_words, "_RECENT_WORDS", lowest=100),
        constant(personal_words, "_RECENT_POWER", lowest=-2, highest=0),
    ]


def neural_parameters() -> list[Parameter]:
    """Those that have an effect only with the paragraph model."""
    return [constant(personal_words, "_RESTORED", step=0.5)]


def percent_saved_while_learning(model: Model, network: CachedNetwork | None, earlier: Text, typed: Text) -> float:
    with closing(Store(None)) as store:
        personal, predictor = personal_words.PersonalWords(store, model), new_predictor(model)
        predictor.use_layers(personal, network.new_layer() if network else None)
        for line in earlier:
            personal.learn(line)
        saved = 0
        for line in typed:
            saved += simulate(predictor, [line]).keys_saved
            personal.learn(line)
    return 100 * saved / sum(map(len, typed))


def main() -> None:
    parser = argument_parser(__doc__)
    add_text_arguments(parser, words=3000)
    add_model_argument(parser)
    parser.add_argument("--neural", action="store_true", help="fit what habits get back after the paragraph model")
    add_cache_argument(parser)
    options = parser.parse_args()
    model = Predictor(options.model).model
    network = CachedNetwork(model, options.cache) if options.neural else None

    def score(texts: list[Text]) -> float:
        results = []
        for text in texts:
            ending = len(opening(reversed(text), options.words))
            results.append(percent_saved_while_learning(model, network, [], opening(text, options.words)))
            results.append(percent_saved_while_learning(model, network, text[:-ending], text[-ending:]))
        return statistics.fmean(results)

    tuning, held_out = map(list, zip(*map(read_halves, options.texts), strict=True))
    fitted = neural_parameters() if options.neural else parameters()
    fit(fitted, score, tuning, held_out, Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
