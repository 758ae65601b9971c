"""Fits how far the size budget distrusts small counts, for keystrokes saved. The budget shrinks with the sample.

python -m benchmarks.fitting.size_budget RECIPE TEXT... [--root CORPUS]
"""

from dataclasses import replace
from functools import partial

from benchmarks.fitting.corpus_sample import add_corpus_arguments, read_sample
from benchmarks.fitting.search import Limits, Parameter, argument_parser, fit, run
from benchmarks.fitting.texts import Text, add_text_arguments, new_predictor, percent_saved, read_texts
from model_builder.build import Pruned
from model_builder.counted import count
from model_builder.progress import Progress
from model_builder.pruning import budget
from model_builder.spool import Spool


def parameters() -> list[Parameter]:
    """One for each count from 1 up. More than the count itself cannot be taken from it."""
    amounts = budget._OVERSTATEMENT
    return [
        Parameter(
            f"budget._OVERSTATEMENT[{uses}]",
            round(amounts.item(uses), 4),
            partial(amounts.put, uses),
            step=0.1 * uses,
            highest=uses,
        )
        for uses in range(1, len(amounts))
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    add_corpus_arguments(parser, sample=0.1)
    add_text_arguments(parser, words=6000)
    options = parser.parse_args()
    recipe, corpus = read_sample(options)
    recipe = replace(recipe, size=recipe.size * options.sample)
    with Spool.within(recipe.memory) as spool:
        counted = count(corpus, recipe, spool, Progress())

        def score(texts: list[Text]) -> float:
            return percent_saved(new_predictor(Pruned(counted, recipe, Progress()).model()), texts)

        fit(parameters(), score, *read_texts(options.texts, options.words), Limits(options.rounds, options.minutes))


if __name__ == "__main__":
    run(main)
