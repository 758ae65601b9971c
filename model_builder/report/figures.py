"""The report's figures, as plain data that both the JSON and the page are made from."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from keyboard_app.language.model_file import Model, read_model
from keyboard_app.language.vocabulary import FIRST_WORD_ID
from keyboard_app.resources import LANGUAGES, shipped_model
from model_builder.progress import Progress
from model_builder.recipe import CLEANING, READING, Recipe, Source
from model_builder.report.counting import ALL_SOURCES, ORDERS, count_ngrams
from model_builder.report.lines import LineTally, measured
from model_builder.report.ranking import Ranking
from model_builder.report.sources import file_bytes, named_sources
from model_builder.report.tally import NgramTally
from model_builder.report.words import count_sentences, find_words, word_cleaner
from model_builder.spool import Spool
from model_builder.text.corpus import read_corpus
from model_builder.text.language import read_in_language

Figures = dict[str, Any]

WORD_LISTS = ("stopwords", "offensive", "not_offensive")
_BANDS = ((1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 10), (11, 100), (101, None))


def describe(recipe: Recipe, model_path: Path | None, progress: Progress) -> Figures:
    """The vocabulary of the model, or else of the shipped one, says what is in the language. Weights play no part."""
    model = read_model(model_path) if model_path else None
    sources = named_sources(recipe.sources)
    recipe, texts = read_in_language(replace(recipe, sources=tuple(sources.values())), progress)
    if not model and recipe.language in LANGUAGES:
        model = read_model(model_path := shipped_model(recipe.language))
    cleaner, lines = word_cleaner(recipe), [LineTally() for _ in sources]
    with Spool.within(recipe.memory) as spool:
        corpus = read_corpus(measured(texts, lines, recipe.seed), recipe.weights(), spool, recipe.memory)
        words, sentences = find_words(corpus, cleaner, recipe, model), count_sentences(corpus)
        tallies = count_ngrams(corpus, words, progress)

    def section(number: int, name: str, text: LineTally, sentences: int, size: int | None) -> Figures:
        ngrams = {str(n): _ngrams(tallies[number, n], text.lines, words.spellings, model is not None) for n in ORDERS}
        return {
            "name": name,
            "lines": text.lines,
            "sentences": sentences,
            "words": ngrams["1"]["total"],
            "distinct_words": ngrams["1"]["distinct"],
            "characters": text.characters,
            "text_bytes": text.text_bytes,
            "file_bytes": size,
            "longest_line": text.longest,
            "mean_line": text.characters / text.lines,
            "sample_lines": [line for _, line in text.samples],
            "ngrams": ngrams,
        }

    sections, whole = [], LineTally()
    for number, (name, source) in enumerate(sources.items()):
        if lines[number].lines:
            sections.append(section(number, name, lines[number], sentences[number], file_bytes(source)))
            whole.add(lines[number])
    sizes = [shown["file_bytes"] for shown in sections]
    total = section(ALL_SOURCES, "All sources", whole, sum(sentences), None if None in sizes else sum(sizes))
    return {
        "language": recipe.language,
        "model": _model(model, model_path) if model and model_path else None,
        "options": _options(recipe),
        "sources": sections,
        "all_sources": total if len(sections) > 1 else None,
        "without_text": [name for name, tally in zip(sources, lines, strict=True) if not tally.lines],
    }


def _model(model: Model, path: Path) -> Figures:
    return {
        "name": Source(path).name,
        "language": model.header.language,
        "words": len(model.vocabulary) - FIRST_WORD_ID,
    }


def _ngrams(tally: NgramTally, lines: int, spellings: list[str], judged: bool) -> Figures:
    ranking = Ranking(tally.spectrum)
    distinct, total, curve = ranking.distinct, ranking.total, ranking.curve()
    foreign = {
        "distinct": tally.foreign_distinct,
        "total": tally.foreign_total,
        "percent_of_distinct": _percent(tally.foreign_distinct, distinct),
        "percent_of_total": _percent(tally.foreign_total, total),
    }
    return {
        "distinct": distinct,
        "total": total,
        "cover_50": ranking.needed_for(50),
        "cover_90": ranking.needed_for(90),
        "not_in_language": foreign if judged else None,
        "top": [{"ngram": " ".join(spellings[word] for word in ngram), "count": count} for count, ngram in tally.top],
        "frequency_of_frequencies": [_band(tally, least, most) for least, most in _BANDS],
        "filled_cells": tally.cells,
        "percent_sparse": _percent(lines * distinct - tally.cells, lines * distinct),
        "rank_frequency": [[rank, frequency] for rank, frequency, _ in curve],
        "coverage": [[rank, round(100 * covered / total, 4)] for rank, _, covered in curve],
    }


def _band(tally: NgramTally, least: int, most: int | None) -> Figures:
    inside = {frequency: n for frequency, n in tally.spectrum.items() if least <= frequency <= (most or frequency)}
    total = sum(frequency * n for frequency, n in inside.items())
    return {"from": least, "to": most, "distinct": sum(inside.values()), "total": total}


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None


def _options(recipe: Recipe) -> Figures:
    """Those that were changed and shape the figures. Word lists go by name, without their folders."""
    changed = {}
    for key in fields(recipe):
        value = getattr(recipe, key.name)
        shapes = key.metadata.get("group") in (READING, CLEANING) or key.name in WORD_LISTS
        if shapes and value != key.default:
            changed[key.name] = [Source(path).name for path in value] if isinstance(value, tuple) else value
    return changed
