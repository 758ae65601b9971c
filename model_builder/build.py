"""The stages of a build, in order. docs/architecture.md explains them."""

from dataclasses import replace

from keyboard_app.errors import ForetypeError
from keyboard_app.language.model_file import Header, Model, encode_model
from keyboard_app.language.table import entry_layout
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from model_builder.corpus import read_corpus
from model_builder.counting import count_part
from model_builder.export import Contexts, pack_table
from model_builder.ngrams import Level, Tallies
from model_builder.parallel import on_threads
from model_builder.partition import deal
from model_builder.progress import Progress
from model_builder.pruning import bytes_by_grade, grade, pass_mark, prune
from model_builder.recipe import Recipe
from model_builder.smoothing.kneser_ney import KneserNey
from model_builder.smoothing.method import Floats, estimate_levels, single_word_probabilities
from model_builder.spool import Spool
from model_builder.words.pairs import find_pair_forms
from model_builder.words.selection import choose_vocabulary, word_ids


def build(recipe: Recipe, progress: Progress) -> Model:
    spool = Spool(1 << 33)
    corpus = read_corpus(recipe.sources, spool, progress)
    vocabulary = choose_vocabulary(corpus, recipe)
    if len(vocabulary) == FIRST_WORD_ID:
        raise ForetypeError("No word of the corpus is left after cleaning.")
    ids = word_ids(corpus, vocabulary)
    vocabulary = replace(vocabulary, pair_forms=find_pair_forms(corpus, vocabulary, ids, recipe.size_mb))
    parts = deal(corpus, ids, max(recipe.order, 2), spool, progress)
    budget = recipe.size_mb * 1e6
    rare = 1.0 if corpus.uses.sum() > budget / 2 else 0.0

    def count(part: int) -> tuple[list[Level], Tallies]:
        return count_part(*parts.load(part), corpus.weights, len(vocabulary), rare)

    counted, tallies = [], None
    for levels, more in progress.bar("Counting", parts.count, on_threads(count, range(parts.count))):
        counted.append(levels[: recipe.order - 1])
        tallies = tallies + more if tallies else more
    assert tallies
    single = tallies.single_words()
    method = KneserNey(tallies, progress.note)
    unigrams = single_word_probabilities(method, single, len(vocabulary))
    sources = [
        {
            "name": source.path.name,
            "weight": source.weight,
            "words": words,
            "licence": source.licence,
            "credit": source.credit,
        }
        for source, words in zip(recipe.sources, corpus.words, strict=True)
    ]
    header = Header(recipe.language, recipe.order, "kneser-ney", recipe.licence, sources, [])
    fixed = sum(map(len, encode_model(Model(header, vocabulary, pack_table(unigrams, []))))) + 100

    def cost(levels: list[Level]) -> list[Floats]:
        return [
            bytes_by_grade(level, grade(level, *estimate), entry_layout(len(vocabulary))[0])
            for level, estimate in zip(levels, estimate_levels(method, levels, unigrams), strict=True)
        ]

    mark = pass_mark((c for costs in on_threads(cost, counted) for c in costs), budget - fixed)

    def finish(levels: list[Level]) -> list[Contexts]:
        estimates = estimate_levels(method, levels, unigrams)
        keeps = [grade(level, *estimate) >= mark for level, estimate in zip(levels, estimates, strict=True)]
        return prune(levels, [estimate for estimate, _ in estimates], keeps, unigrams)

    pruned = list(progress.bar("Pruning", len(counted), on_threads(finish, counted)))
    ngrams = [len(vocabulary), *(sum(len(group.words) for group in level) for level in zip(*pruned, strict=True))]
    table = pack_table(unigrams, [group for groups in pruned for group in groups])
    return Model(replace(header, ngrams=ngrams), vocabulary, table)
