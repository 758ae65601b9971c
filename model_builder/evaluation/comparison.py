"""Builds every method on the same lines, and measures each on the lines held back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import Model
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.prediction.simulation import Outcome, simulate
from model_builder.build import Pruned
from model_builder.counted import count
from model_builder.evaluation.perplexity import perplexity, rows_to_score
from model_builder.progress import Progress
from model_builder.recipe import METHODS, Recipe
from model_builder.spool import Spool
from model_builder.text.language import read_in_language
from model_builder.text.lines import hold_out

TEST_SHARE = 0.1


@dataclass(frozen=True)
class Result:
    model: Model
    perplexity: float | None
    typing: Outcome


def compare(recipe: Recipe, most_test_lines: int, progress: Progress) -> Iterator[Result]:
    recipe, texts = read_in_language(recipe, progress)
    with Spool.within(recipe.memory) as spool:
        training, held = hold_out(texts, TEST_SHARE, most_test_lines, recipe.seed, spool)
        if not held:
            raise ForetypeError("The corpus needs at least two different lines, so that one can be held back.")
        lines = [text.lines for text in held]
        counted = count(training, recipe, spool, progress, whole=True)
        rows = rows_to_score(counted, lines, recipe.order)
        for method in progress.bar("Methods", len(METHODS), METHODS):
            quiet = Progress(notes=progress.notes and method == "kneser-ney")
            pruned = Pruned(counted, replace(recipe, method=method), quiet)
            model = pruned.model()
            # The typist makes no slips, and looking for corrections would take most of the time.
            typing = simulate(Predictor(model, allow_offensive=True, spelling=False), lines)
            yield Result(model, perplexity(counted, pruned.smoother, rows, quiet), typing)
