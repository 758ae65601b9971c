"""The cleaning options that act on tokens. Each distinct form is judged once."""

from collections.abc import Callable

import numpy as np

from keyboard_app.errors import ForetypeError
from keyboard_app.language import tokenizer
from keyboard_app.language.letters import lower
from keyboard_app.language.stemming import stemmer
from keyboard_app.language.tokenizer import LINE, UNKNOWN, is_word
from model_builder.recipe import Recipe
from model_builder.text.corpus import Block, Corpus, count_forms
from model_builder.text.pieces import form_numbering, without_empty_lines
from model_builder.words.lists import OffensiveWords, read_lowered, stop_words

_CUTS = {"line": (), "sentence": tokenizer.SENTENCE_ENDS, "clause": (*tokenizer.SENTENCE_ENDS, *tokenizer.CLAUSE_ENDS)}
_SYMBOLS = ("/", "&", "$", "%", "#")
_PUNCTUATION = (*_CUTS["clause"], *tokenizer.OPENERS, tokenizer.INNER_DOT, "”", ")", "-")
_LONGEST_CLITIC = 2


class Cleaner:
    def __init__(self, recipe: Recipe) -> None:
        self._language = recipe.language
        self.cuts = list(_CUTS[recipe.cut])
        skipped = {
            *[tokenizer.ADDRESS] * recipe.drop_urls,
            *[tokenizer.NUMBER] * recipe.drop_numbers,
            *_PUNCTUATION * recipe.drop_punctuation,
            *_SYMBOLS * recipe.drop_symbols,
            *(_required(stop_words(recipe), "stopwords", recipe) if recipe.drop_stopwords else ()),
        }
        self.skipped = frozenset(skipped)
        self._offensive = OffensiveWords(recipe) if recipe.drop_profanity else None
        if self._offensive is not None and not recipe.offensive:
            _required(self._offensive.listed, "offensive", recipe)
        self._dictionary = read_lowered(recipe.dictionary, recipe.language) if recipe.dictionary else None
        self._stem: Callable[[str], str] | None = stemmer(recipe.language) if recipe.stem else None

    def token(self, token: str) -> str | None:
        """What the token becomes, or None if it is left out."""
        if token in self.cuts:
            return LINE
        word = lower(token, self._language)
        if word in self.skipped:
            return None
        if not is_word(token):
            return token
        # A word that is taken out leaves a gap, or its neighbours would seem to follow each other.
        if (self._offensive is not None and word in self._offensive) or not self._in_dictionary(word):
            return UNKNOWN
        return self._stem(token) if self._stem else token

    def clean(self, corpus: Corpus) -> Corpus:
        if not (self.cuts or self.skipped or self._offensive or self._stem or self._dictionary is not None):
            return corpus
        forms = form_numbering()
        becomes = np.array([-1 if new is None else forms[new] for new in map(self.token, corpus.forms)], np.int32)
        blocks = []
        for block in corpus.blocks:
            tokens = becomes[corpus.spool.get(block.tokens)]
            tokens = without_empty_lines(tokens[tokens >= 0])
            if len(tokens) > 1:
                blocks.append(Block(block.source, corpus.spool.put(tokens)))
        return count_forms(list(forms), blocks, corpus.spool, corpus.weights)

    def _in_dictionary(self, word: str) -> bool:
        """Word lists seldom have "we'd", "couldn't" or "l'eau", so these pass by their parts."""
        listed = self._dictionary
        if listed is None or word in listed:
            return True
        head, apostrophe, tail = word.rpartition("'")
        if not apostrophe:
            return False
        if word.endswith("n't"):
            return word[:-3] in listed or word in ("can't", "won't", "shan't", "ain't")
        return (len(tail) <= _LONGEST_CLITIC and (len(head) == 1 or self._in_dictionary(head))) or (
            len(head) <= _LONGEST_CLITIC and tail in listed
        )


def _required(words: set[str], option: str, recipe: Recipe) -> set[str]:
    if not words:
        raise ForetypeError(f'Foretype has no such word list for "{recipe.language}": give one with --{option}.')
    return words
