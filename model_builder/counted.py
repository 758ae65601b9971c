"""The first half of a build, which no smoothing method affects: from text to counted n-grams."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from keyboard_app.language.vocabulary import UNKNOWN_ID, Vocabulary
from model_builder.counting import Rows, count_group
from model_builder.ngrams import Level, Tallies
from model_builder.parallel import on_threads
from model_builder.partition import deal
from model_builder.progress import Progress
from model_builder.recipe import Recipe
from model_builder.spool import Spool, Stored
from model_builder.text.cleaning import Cleaner
from model_builder.text.corpus import read_corpus
from model_builder.text.sources import Text
from model_builder.words.pairs import find_pair_forms
from model_builder.words.selection import choose_vocabulary, word_ids

Result = TypeVar("Result")


@dataclass(frozen=True)
class Counted:
    vocabulary: Vocabulary
    cleaner: Cleaner
    words: list[int]  # By source.
    tallies: Tallies
    parts: list[Stored]
    spool: Spool

    def each_part(self, work: Callable[[list[Level]], Result], stage: str, progress: Progress) -> Iterator[Result]:
        """`work` gets a part's levels, from pairs up."""
        results = on_threads(lambda part: work(self.spool.get_object(part)), self.parts)
        return iter(progress.bar(stage, len(self.parts), results))


def count(texts: Iterable[Text], recipe: Recipe, spool: Spool, progress: Progress, *, whole: bool = False) -> Counted:
    """Unless `whole`, long n-grams that are too rare ever to fit the size budget are not kept."""
    cleaner = Cleaner(recipe)
    corpus = cleaner.clean(read_corpus(texts, recipe.weights(), spool, recipe.memory))
    vocabulary = choose_vocabulary(corpus, recipe)
    ids = word_ids(corpus.forms, vocabulary)
    vocabulary = replace(vocabulary, pair_forms=find_pair_forms(corpus, vocabulary, ids, recipe.size))
    dealt, groups = deal(corpus, ids, max(recipe.order, 2), progress)
    # With a token for every two bytes of the budget, pairs and repeated n-grams alone about fill it.
    rare = 1.0 if corpus.uses.sum() > recipe.size * 500_000 and not whole else 0.0
    weights, words = corpus.weights, corpus.words
    del corpus

    def load(part: int) -> Rows:
        pieces, sources = dealt.load(part)
        rows = np.concatenate(pieces)
        known = np.flatnonzero(rows[:, -1] != UNKNOWN_ID) if recipe.progressive else slice(None)
        return rows[known], sources[known]

    def count_one(group: range) -> tuple[list[Stored], Tallies]:
        tallies = Tallies.empty(max(recipe.order, 2), len(vocabulary))
        counted = count_group(map(load, group), weights, rare, tallies, spool)
        return [spool.put_object(levels[: recipe.order - 1]) for levels in counted], tallies

    stored, total = [], Tallies.empty(max(recipe.order, 2), len(vocabulary))
    for more, tallies in progress.bar("Counting", len(groups), on_threads(count_one, groups)):
        stored += more
        total.add(tallies)
    return Counted(vocabulary, cleaner, words, total, stored, spool)
