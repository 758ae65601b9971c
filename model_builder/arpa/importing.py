"""Turns an ARPA file into a model."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import lower, tidy
from keyboard_app.language.model_file import Header, Model
from keyboard_app.language.tokenizer import LINE, MARKS, UNKNOWN
from keyboard_app.language.vocabulary import Vocabulary
from model_builder.arpa.parsing import Section, parse_arpa
from model_builder.export import Contexts, count_ngrams, hash_contexts, pack_table
from model_builder.progress import Progress
from model_builder.recipe import Recipe, Source
from model_builder.smoothing.method import Floats
from model_builder.text.language import SAMPLE_WORDS, with_language
from model_builder.words.lists import OffensiveWords
from model_builder.words.selection import is_one_word, make_vocabulary, word_ids
from model_builder.words.spelling import Usage

_ALIASES = {"</s>": LINE, "<s>": LINE, "<unk>": UNKNOWN}
_NO_ID = -1


def import_arpa(path: Path, recipe: Recipe, progress: Progress) -> Model:
    """Of n-grams that differ only in letter case, the likeliest stands for all."""
    names, sections = parse_arpa(path, progress)
    tokens = [_ALIASES.get(name.lower(), tidy(name) or name) for name in names]
    single = 10 ** np.array(sections[0].values, np.float64)
    single[[name.lower() == "<s>" for name in names]] = 0
    one_word = np.fromiter(map(is_one_word, tokens), bool, len(tokens))
    if not one_word.any():
        raise ForetypeError(f"Cannot import {path}: it has no words.")
    words = np.array(tokens, object)[one_word]
    recipe = with_language(recipe, _sample(words, single[one_word]), progress)
    vocabulary = _vocabulary(words[np.argsort(-single[one_word], kind="stable")].tolist(), recipe)
    ids = word_ids(tokens, vocabulary).astype(np.int32)
    ids[~(one_word | [token in MARKS for token in tokens])] = _NO_ID
    if foreign := int(np.count_nonzero(ids == _NO_ID)):
        progress.note(f"Left out the tokens that are not single words, such as numbers: {foreign:,} of {len(ids):,}.")
    unigrams = np.bincount(ids[ids != _NO_ID], single[ids != _NO_ID], len(vocabulary)).astype(np.float64)
    # "</s>" shares its id with "<s>", and must not lend it a back-off weight.
    context_ids = np.where([name.lower() == "</s>" for name in names], _NO_ID, ids)
    order, groups = len(sections), []
    for n in range(2, order + 1):
        # Each section is let go as soon as it is done with.
        groups.append(_contexts(_likeliest(sections.pop(0), n - 1, context_ids), _likeliest(sections[0], n, ids)))
    del sections
    source = {"name": Source(path).name, "weight": 1.0, "words": 0, "licence": "", "credit": ""}
    counts = count_ngrams(len(vocabulary), order, groups)
    header = Header(recipe.language, order, "arpa", recipe.licence, [source], counts)
    return Model(header, vocabulary, pack_table(unigrams, groups))


def _sample(words: NDArray[np.object_], single: Floats) -> list[str]:
    """Words as often as a text would have them."""
    return list(np.random.default_rng(0).choice(words, min(SAMPLE_WORDS, len(words)), p=single / single.sum()))


def _vocabulary(words: list[str], recipe: Recipe) -> Vocabulary:
    """`words` has the likeliest first."""
    all_capitals = not any(form.islower() for form in words)  # As in many models for speech.
    usage: dict[str, Usage] = {}
    for form in words:
        word = lower(form, recipe.language)
        usage.setdefault(word, Usage(word if all_capitals else form))
    return make_vocabulary(usage, recipe, OffensiveWords(recipe))


_Rows = tuple[NDArray[np.uint32], NDArray[np.float32], NDArray[np.float32]]


def _likeliest(section: Section, order: int, ids: NDArray[np.int32]) -> _Rows:
    """The distinct n-grams in our ids, with the probability and the back-off weight of each."""
    rows = ids[np.asarray(section.words)].reshape(-1, order)
    values, weights = np.asarray(section.values), np.asarray(section.weights)
    places = np.flatnonzero((rows != _NO_ID).all(axis=1))
    places = places[np.argsort(-values[places], kind="stable")]
    places = places[np.unique(hash_contexts(rows[places].T), return_index=True)[1]]
    return rows[places].view(np.uint32), 10 ** values[places], 10 ** weights[places]


def _contexts(shorter: _Rows, ngrams: _Rows) -> Contexts:
    (listed, _, weights), (rows, values, _) = shorter, ngrams
    # A context that has a weight counts even with no followers, and one with no line of its own weighs 1.
    weighted = weights != 1
    words = np.concatenate([listed[weighted], rows[:, :-1]]).T[::-1]
    _, firsts, context = np.unique(hash_contexts(words), return_index=True, return_inverse=True)
    backoffs = np.append(weights[weighted], np.ones(len(rows), np.float32))[firsts]
    context = context[np.count_nonzero(weighted) :]
    by_context = np.argsort(context, kind="stable")
    sizes = np.bincount(context, minlength=len(firsts)).astype(np.int32)
    return Contexts(
        words[:, firsts],
        backoffs,
        sizes,
        rows[by_context, -1],
        values[by_context],
    )
