"""From a corpus's written forms to the report's words, and which of them a model knows."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from keyboard_app.errors import ForetypeError
from keyboard_app.language.letters import lower
from keyboard_app.language.model_file import Model
from keyboard_app.language.stemming import stemmer
from keyboard_app.language.tokenizer import LINE, SENTENCE_ENDS, is_word
from keyboard_app.language.vocabulary import FIRST_WORD_ID, MARK_IDS, UNKNOWN_ID
from model_builder.recipe import Recipe
from model_builder.text.cleaning import Cleaner
from model_builder.text.corpus import Corpus
from model_builder.words.selection import word_ids

GAP = 0  # No n-gram reaches across it.
PASSED_OVER = -1  # Its neighbours count as next to each other.


@dataclass(frozen=True)
class Words:
    # GAP's place, then the words in order of spelling, so that nothing depends on how forms were numbered.
    spellings: list[str]
    uses: NDArray[np.int64]
    foreign: NDArray[np.bool_]  # All false without a model.
    of_form: NDArray[np.int32]  # A word's number, GAP or PASSED_OVER.


def word_cleaner(recipe: Recipe) -> Cleaner:
    """N-grams are of words, so punctuation is no part of them, and they stop at a sentence's end at the latest."""
    return Cleaner(replace(recipe, drop_punctuation=True, cut="sentence" if recipe.cut == "line" else recipe.cut))


def find_words(corpus: Corpus, cleaner: Cleaner, recipe: Recipe, model: Model | None) -> Words:
    # Cleaner.clean would turn sentence ends into line ends, and sparsity needs the real lines.
    tokens = list(map(cleaner.token, corpus.forms))
    folded = [lower(token, recipe.language) if token and is_word(token) else "" for token in tokens]
    spellings = sorted({"", *folded})
    numbers = {word: number for number, word in enumerate(spellings)}
    of_form = np.fromiter(map(numbers.__getitem__, folded), np.int32, len(folded))

    uses = np.bincount(of_form, corpus.uses).astype(np.int64)
    uses[GAP] = 0
    uses[uses < recipe.min_word_count] = 0
    if not uses.any():
        raise ForetypeError("No word of the corpus is left: relax the cleaning options.")
    of_form[uses[of_form] == 0] = GAP

    foreign = np.full(len(spellings), model is not None)
    if model is not None:
        # Forms are judged as written, since a stem is seldom a word. One known form is enough.
        foreign[of_form[_known(corpus.forms, model)]] = False
    of_form[[token is None for token in tokens]] = PASSED_OVER
    return Words(spellings, uses, foreign, of_form)


def count_sentences(corpus: Corpus) -> list[int]:
    """By source, the stretches that hold a word and end at a sentence's or a line's end."""
    ends = np.isin(np.arange(FIRST_WORD_ID), [MARK_IDS[mark] for mark in (LINE, *SENTENCE_ENDS)])
    matters = np.append(ends, True)
    sentences = [0] * len(corpus.words)
    for block in corpus.blocks:
        tokens = corpus.spool.get(block.tokens)
        word = tokens[matters.take(tokens, mode="clip")] >= FIRST_WORD_ID
        sentences[block.source] += int(np.count_nonzero(word[:-1] & ~word[1:]))
    return sentences


def _known(forms: list[str], model: Model) -> NDArray[np.bool_]:
    """Reads each as the model's own corpus was read."""
    header, skipped = model.header, frozenset(model.header.skipped)
    tokens = list(map(stemmer(header.stemmer), forms)) if header.stemmer else forms
    known: NDArray[np.bool_] = word_ids(tokens, model.vocabulary) != UNKNOWN_ID
    if skipped:
        known |= [lower(form, header.language) in skipped for form in forms]
    return known
