"""Fits the weights of a recipe's sources for keystrokes saved. Each trial builds a model from a sample of them.

python -m benchmarks.fitting.source_weights RECIPE TEXT... [--root CORPUS]
"""

from dataclasses import replace
from functools import partial

from benchmarks.fitting.corpus_sample import add_corpus_arguments, read_sample
from benchmarks.fitting.search import Limits, Parameter, argument_parser, fit, run
from benchmarks.fitting.texts import Text, add_text_arguments, new_predictor, percent_saved, read_texts
from model_builder.build import Pruned
from model_builder.counted import count
from model_builder.progress import Progress
from model_builder.recipe import Source
from model_builder.spool import Spool

_FIRST_STEP_SHARE = 0.5
_LOWEST_WEIGHT = 0.01
_HIGHEST_WEIGHT = 100


def parameters(sources: list[Source]) -> list[Parameter]:
    """They change `sources` in place."""

    def assign(place: int, weight: float) -> None:
        sources[place] = replace(sources[place], weight=weight)

    return [
        Parameter(
            f"{place + 1}. {source.name}",  # Two sources may have one name.
            source.weight,
            partial(assign, place),
            step=source.weight * _FIRST_STEP_SHARE,
            lowest=_LOWEST_WEIGHT,
            highest=_HIGHEST_WEIGHT,
        )
        for place, source in enumerate(sources)
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    add_corpus_arguments(parser, sample=0.02)
    add_text_arguments(parser, words=4000)
    options = parser.parse_args()
    recipe, corpus = read_sample(options)
    sources = list(recipe.sources)

    def score(texts: list[Text]) -> float:
        weighted = replace(recipe, sources=tuple(sources))
        with Spool.within(recipe.memory) as spool:
            model = Pruned(count(corpus, weighted, spool, Progress()), weighted, Progress()).model()
        return percent_saved(new_predictor(model), texts)

    fit(parameters(sources), score, *read_texts(options.texts, options.words), Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
