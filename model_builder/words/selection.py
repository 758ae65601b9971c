"""From the corpus's written forms to the model's vocabulary."""

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import fold, lower
from keyboard_app.language.tokenizer import MARKS, tokenize_piece
from keyboard_app.language.vocabulary import FIRST_WORD_ID, OFFENSIVE, STOP_WORD, Vocabulary
from model_builder.corpus import Corpus
from model_builder.recipe import Recipe
from model_builder.words.lists import OffensiveWords, read_lowered, read_words, stop_words
from model_builder.words.spelling import SpellingJudge, Usage

# The vocabulary may take about a third of the size budget, at about 15 bytes a word.
_WORDS_PER_MB = 22_000
_STOP_WORDS_WITHOUT_LIST = 100
# A word from a top-up list is as well worth its place as one used this often.
_LISTED_USES = 10


def choose_vocabulary(corpus: Corpus, recipe: Recipe) -> Vocabulary:
    language = recipe.language
    usage = _usage_by_word(corpus, language)
    offensive = OffensiveWords(recipe)
    real, promised = _real_words(usage, recipe, offensive)
    words = sorted(real, key=lambda word: (-usage[word].weighted - _LISTED_USES * (word in promised), word))
    words = words[: min(recipe.max_words, int(recipe.size_mb * _WORDS_PER_MB))]
    stop = stop_words(language) or set(words[:_STOP_WORDS_WITHOUT_LIST])
    if recipe.offensive:
        # Unknown words that the user has typed get offered, so a model must know these to hold them back.
        for word in sorted(filter(_is_one_word, offensive.listed.difference(words))):
            usage.setdefault(word, Usage(word))
            words.append(word)

    words.sort(key=lambda word: fold(usage[word].form))
    marks = [0] * FIRST_WORD_ID
    flags = [OFFENSIVE * (word in offensive) | STOP_WORD * (word in stop) for word in words]
    capitals = [round(255 * _capital_share(usage[word])) for word in words]
    forms = [*MARKS, *(usage[word].form for word in words)]
    return Vocabulary(language, forms, np.array(marks + flags, np.uint8), np.array(marks + capitals, np.uint8))


def word_ids(corpus: Corpus, vocabulary: Vocabulary) -> NDArray[np.uint32]:
    """The vocabulary's id for each of the corpus's forms."""
    return np.fromiter(map(vocabulary.id_of, corpus.forms), np.uint32, len(corpus.forms))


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
    """The words worth offering, and those of them that a list asks for. Words that only a list has are added to `usage`."""
    language = recipe.language
    words = set(usage)
    listed, extra = read_words(recipe.dictionaries), read_words(recipe.extra_words)
    if listed:
        judge = SpellingJudge({lower(form, language) for form in listed}, usage)
        words = {word for word, used in usage.items() if judge.accepts(word, used) or word in offensive.listed}
        _follow_dictionary_case(usage, listed, language)
    promised = set()
    top_up = {form for form in read_words(recipe.top_up) if not form.endswith("'s")}
    for form in sorted(filter(_is_one_word, top_up), reverse=True):
        promised.add(word := lower(form, language))
        usage.setdefault(word, Usage(form))
    refused = read_lowered(recipe.not_words, language)
    for form in sorted(filter(_is_one_word, extra)):
        promised.add(word := lower(form, language))
        refused.discard(word)
        usage.setdefault(word, Usage(form)).form = form
    return (words | promised) - refused, promised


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


def _is_one_word(form: str) -> bool:
    return form[0].isalpha() and tokenize_piece(form) == [form]
