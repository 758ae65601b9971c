"""The second half of a build: smooth the counts, prune them, and pack the model."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import Header, Model, encode_model
from keyboard_app.language.table import entry_layout
from model_builder.arpa.writing import write_arpa
from model_builder.counted import Counted, count
from model_builder.export import Contexts, count_ngrams, pack_table
from model_builder.ngrams import Level
from model_builder.progress import Progress
from model_builder.pruning.budget import DROPPED, GRADES, bytes_by_grade, grade, pass_mark
from model_builder.pruning.rules import Rules
from model_builder.pruning.survivors import survivors
from model_builder.recipe import Recipe
from model_builder.smoothing.choice import make_smoother
from model_builder.smoothing.method import Estimate, Floats
from model_builder.spool import Spool
from model_builder.text.language import read_in_language

_MOST_SOURCES_LISTED = 2000
_SPARE_BYTES = 100  # For the header's n-gram counts, which are not known in advance.


def build(recipe: Recipe, progress: Progress, arpa: Path | None = None) -> Model:
    """With `arpa`, the n-grams are written there too."""
    recipe, texts = read_in_language(recipe, progress)
    with Spool.within(recipe.memory) as spool:
        pruned = Pruned(count(texts, recipe, spool, progress), recipe, progress)
        if arpa:
            write_arpa(arpa, pruned.vocabulary, pruned.smoother.unigrams, pruned.contexts(marks=True), recipe.order)
        return pruned.model()


class Pruned:
    """Counts under one smoothing method, with the pass mark that fits them into the size budget."""

    def __init__(self, counted: Counted, recipe: Recipe, progress: Progress) -> None:
        self._counted, self._progress = counted, progress
        self.vocabulary = counted.vocabulary
        self.smoother = make_smoother(recipe, counted.tallies, progress.note)
        self._rules = Rules(recipe, counted.tallies)
        self._header = _header(recipe, counted, self.smoother.even_share)
        room = recipe.size * 1e6 - sum(map(len, encode_model(self._pack([])))) - _SPARE_BYTES
        if room < 0:
            raise ForetypeError(f"The words alone need more than the size of {recipe.size:g} MB.")
        self._pass_mark = pass_mark(counted.each_part(self._cost, "Smoothing", progress), room)

    def model(self) -> Model:
        return self._pack(self.contexts(marks=False))

    def contexts(self, *, marks: bool) -> list[Contexts]:
        def prune(levels: list[Level]) -> list[Contexts]:
            estimates = self.smoother.estimates(levels)
            keeps = [grades >= self._pass_mark for grades in map(self._grade, levels, estimates)]
            return survivors(self.smoother, levels, estimates, keeps, marks)

        return [group for groups in self._counted.each_part(prune, "Pruning", self._progress) for group in groups]

    def _grade(self, level: Level, estimate: Estimate) -> NDArray[np.int16]:
        grades = grade(level, estimate)
        grades[self._rules.dropped(level, estimate)] = DROPPED
        return grades

    def _cost(self, levels: list[Level]) -> Floats:
        entry_bytes = entry_layout(len(self.vocabulary))[0]
        cost = np.zeros(GRADES)
        for level, estimate in zip(levels, self.smoother.estimates(levels), strict=True):
            if not level.is_copy:
                cost += bytes_by_grade(level, self._grade(level, estimate), entry_bytes)
        return cost

    def _pack(self, groups: list[Contexts]) -> Model:
        header = replace(self._header, ngrams=count_ngrams(len(self.vocabulary), self._header.order, groups))
        return Model(header, self.vocabulary, pack_table(self.smoother.unigrams, groups))


def _header(recipe: Recipe, counted: Counted, even_share: float) -> Header:
    sources = [
        {
            "name": source.name,
            "weight": source.weight,
            "words": words,
            "licence": source.licence,
            "credit": source.credit,
        }
        for source, words in zip(recipe.sources[:_MOST_SOURCES_LISTED], counted.words, strict=False)
    ]
    return Header(
        recipe.language,
        recipe.order,
        recipe.method,
        recipe.licence,
        sources,
        ngrams=[],
        even_share=even_share,
        skipped=sorted(counted.cleaner.skipped),
        cuts=counted.cleaner.cuts,
        stemmer=recipe.language if recipe.stem else "",
    )
