"""From the corpus's written forms to the model's vocabulary."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import fold, lower
from keyboard_app.language.tokenizer import MARKS, tokenize_piece
from keyboard_app.language.vocabulary import FIRST_WORD_ID, OFFENSIVE, STOP_WORD, UNKNOWN_ID, Vocabulary
from model_builder.recipe import Recipe
from model_builder.text.corpus import Corpus
from model_builder.words.lists import OffensiveWords, read_lowered, read_words, stop_words
from model_builder.words.spelling import SpellingJudge, Usage

# The vocabulary may take about a third of the size budget, at about 15 bytes a word.
_WORDS_PER_MB = 22_000
_STOP_WORDS_WITHOUT_LIST = 100
# A word from a top-up list is as well worth its place as one used this often.
_LISTED_USES = 10


def choose_vocabulary(corpus: Corpus, recipe: Recipe) -> Vocabulary:
    usage = _usage_by_word(corpus, recipe.language)
    offensive = OffensiveWords(recipe)
    real, promised = _real_words(usage, recipe, offensive)
    words = sorted(real)
    words.sort(key=lambda word: usage[word].weighted + _LISTED_USES * (word in promised), reverse=True)
    words = words[: min(recipe.max_words, int(recipe.size * _WORDS_PER_MB))]
    if not words:
        raise ForetypeError("No word of the corpus is left in the vocabulary: relax the cleaning options.")
    return make_vocabulary({word: usage[word] for word in words}, recipe, offensive)


def make_vocabulary(usage: dict[str, Usage], recipe: Recipe, offensive: OffensiveWords) -> Vocabulary:
    """`usage` has the commonest words first."""
    stop = stop_words(recipe) or set(islice(usage, _STOP_WORDS_WITHOUT_LIST))
    words = sorted(usage, key=lambda word: fold(usage[word].form))
    marks = [0] * FIRST_WORD_ID
    flags = [OFFENSIVE * (word in offensive) | STOP_WORD * (word in stop) for word in words]
    capitals = [round(255 * _capital_share(usage[word])) for word in words]
    return Vocabulary(
        recipe.language,
        [*MARKS, *(usage[word].form for word in words)],
        np.array(marks + flags, np.uint8),
        np.array(marks + capitals, np.uint8),
        other_offensive=frozenset(filter(is_one_word, offensive.listed.difference(usage))),
    )


def word_ids(forms: list[str], vocabulary: Vocabulary) -> NDArray[np.uint32]:
    """The id of each. Most are written as usual or are unknown, and need no search."""
    usual, keys = {form: number for number, form in enumerate(vocabulary.forms)}, set(vocabulary.keys)
    ids = (usual.get(form) or (vocabulary.id_of(form) if fold(form) in keys else UNKNOWN_ID) for form in forms)
    return np.fromiter(ids, np.uint32, len(forms))


def _usage_by_word(corpus: Corpus, language: str) -> dict[str, Usage]:
    columns = (corpus.uses, corpus.weighted_uses, corpus.weighted_inside, corpus.source_count)
    rows = list(zip(corpus.forms, *(column.tolist() for column in columns), strict=True))[FIRST_WORD_ID:]
    # A word's usual form is its commonest in mid-sentence, and comes first. Lower case wins a tie.
    rows.sort(key=lambda row: (row[3], row[0]), reverse=True)
    usage: dict[str, Usage] = {}
    for form, uses, weighted, inside, sources in rows:
        word = lower(form, language)
        used = usage.get(word)
        if used is None:
            only_at_sentence_start = not inside and form[1:] == word[1:]
            used = usage[word] = Usage(word if only_at_sentence_start else form)
        used.uses += uses
        used.weighted += weighted
        used.sources = max(used.sources, sources)
        used.inside += inside
        used.capitalised += inside * form[0].isupper()
    if language == "en":  # However the corpus writes it.
        for word in usage.keys() & {"i", "i'm", "i'd", "i'll", "i've"}:
            usage[word].form = word.capitalize()
    return usage


def _real_words(usage: dict[str, Usage], recipe: Recipe, offensive: OffensiveWords) -> tuple[set[str], set[str]]:
    """The words worth offering, and those that a list asks for. Unseen ones are added to `usage`."""
    language = recipe.language
    words = _frequent_enough(usage, recipe)
    listed, extra = read_words(recipe.spelling), read_words(recipe.extra_words)
    if listed:
        judge = SpellingJudge({lower(form, language) for form in listed}, usage)
        words = {word for word in words if judge.accepts(word, usage[word]) or word in offensive.listed}
        _follow_dictionary_case(usage, listed, language)
    promised = set()
    top_up = {form for form in read_words(recipe.top_up) if not form.endswith("'s")}
    for form in sorted(filter(is_one_word, top_up), reverse=True):
        promised.add(word := lower(form, language))
        usage.setdefault(word, Usage(form))
    refused = read_lowered(recipe.not_words, language)
    for form in sorted(filter(is_one_word, extra)):
        promised.add(word := lower(form, language))
        refused.discard(word)
        usage.setdefault(word, Usage(form)).form = form
    return (words | promised) - refused, promised


def _frequent_enough(usage: dict[str, Usage], recipe: Recipe) -> set[str]:
    words = {word for word, used in usage.items() if used.uses >= recipe.min_word_count}
    if recipe.progressive:
        allowance = recipe.progressive * sum(used.uses for used in usage.values())
        for uses, word in sorted((used.uses, word) for word, used in usage.items()):
            allowance -= uses
            if allowance < 0:
                break
            words.discard(word)
    return words


def _follow_dictionary_case(usage: dict[str, Usage], listed: set[str], language: str) -> None:
    """Chat writes "london", and titles write "Rhapsody": a dictionary with one form knows better."""
    for form in sorted(listed):
        word = lower(form, language)
        used = usage.get(word)
        if used is None or used.form in listed:
            continue
        if form == word:
            if used.inside < 3 or _capital_share(used) < 0.8:
                used.form = word
        elif word not in listed and (used.inside < 3 or _capital_share(used) > 0.3):
            used.form = form


def _capital_share(used: Usage) -> float:
    prior = 0.95 if used.form[0].isupper() else 0.1
    return (used.capitalised + prior) / (used.inside + 1)


def is_one_word(form: str) -> bool:
    return form[0].isalpha() and tokenize_piece(form) == [form]
