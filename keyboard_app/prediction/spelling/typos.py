"""Tells a misspelling from a word that the model merely lacks: a name, a term, an inflection or a compound."""

import math
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from keyboard_app.language.letters import fold, lower, tidy
from keyboard_app.language.model_file import Model
from keyboard_app.language.vocabulary import UNKNOWN_ID
from keyboard_app.prediction.spelling.similar import MOST_LETTERS, SimilarWords, similar_words

# The log odds that a word which the model lacks is a misspelling: a base, and a weight for each field of `Evidence`.
# benchmarks/fitting/spelling.py fits them.
_BASE = 1.43
_PER_COST = -0.33
_PER_FREQUENCY = 0.58
_PER_LETTER = 0.05
_PER_STRANGE_LETTER = 0.71
_SAME_ENDING = 0.63
_CAPITAL = -2.1

# The log odds of about one chance in four.
_POSSIBLE = -1.1
# A model picks up slips from its own text. They are this much rarer than the word that was meant.
_RARER = 2000
_ORDINARY_FREQUENCY = 2e-5
_FEWEST_LETTERS = 2
_MOST_STRANGE_LETTERS = 4
_LONGEST_ACRONYM = 5
# An accent this near the end may make another form of the word, as in "canto" and "cantó".
_ENDING_LETTERS = 2
# Whoever writes "naïve" in English means to.
_OPTIONAL_ACCENT_LANGUAGES = ("en",)
_CAPITAL_NOUN_LANGUAGES = ("de", "lb")
# A capital says only this much where the word meant would have had one too, as a noun or as a sentence's first.
_EXPECTED_CAPITAL = 0.5
_VERDICTS_KEPT = 1000
# English gives these a capital too, so in "Wensday" it marks no name. The other months are names as well.
_DATES = """Monday Tuesday Wednesday Thursday Friday Saturday Sunday
January February September October November December""".split()
_LIKE_A_DATE = 0.8


class Evidence(NamedTuple):
    """About some letters, and the word that explains them best."""

    cost: float
    # That word's, as a logarithm and relative to an ordinary word's.
    frequency: float
    letters: int
    # Those that follow the longest beginning that any word shares. An inflection has few.
    strange_letters: int
    # An inflection differs in its ending.
    same_ending: bool
    capital: bool
    # That word has a capital, in a language that gives one to every noun.
    is_noun: bool

    def log_odds(self) -> float:
        return (
            _BASE
            + _PER_COST * self.cost
            + _PER_FREQUENCY * self.frequency
            + _PER_LETTER * self.letters
            + _PER_STRANGE_LETTER * self.strange_letters
            + _SAME_ENDING * self.same_ending
            + _CAPITAL * self.capital * (_EXPECTED_CAPITAL if self.is_noun else 1)
        )


class Typos:
    """Any thread may ask."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._vocabulary, self._unigrams = model.vocabulary, model.table.unigrams
        self._log_odds_of = lru_cache(_VERDICTS_KEPT)(self._judge)

    def is_likely(self, form: str, mid_sentence_capital: bool = False) -> bool:
        """Whether slips, or spelling by sound, would explain this finished word.

        A capital in mid-sentence makes it a name, unless a noun explains it in a language whose nouns have capitals.
        """
        if mid_sentence_capital and self._vocabulary.language not in _CAPITAL_NOUN_LANGUAGES:
            is_like_date = self._vocabulary.language == "en" and get_close_matches(form, _DATES, 1, _LIKE_A_DATE)
            return bool(is_like_date) and self._log_odds(form.lower(), False) > 0
        return self._log_odds(form, mid_sentence_capital) > 0

    def needs_review(self, form: str, mid_sentence_capital: bool) -> bool:
        """As `is_likely`, but warier of the capital that opens a sentence, since a learned misspelling lasts."""
        if mid_sentence_capital or not (form[0].isupper() and form[1:].islower()):
            return self.is_likely(form, mid_sentence_capital)
        return self._log_odds(lower(form, self._vocabulary.language), False) + _EXPECTED_CAPITAL * _CAPITAL > 0

    def is_possible(self, form: str) -> bool:
        """A lower bar than `is_likely`, for where a false alarm costs next to nothing."""
        return self._log_odds(form, False) > _POSSIBLE

    def evidence(self, word: str) -> Evidence | None:
        """For a word that the model lacks. None if no word is like it."""
        key, keys = fold(word), self._vocabulary.keys
        if not _FEWEST_LETTERS <= len(key) <= MOST_LETTERS:
            return None
        ids, costs = self._similar.find(key, self._unigrams, finished=True)
        if not len(ids):
            return None
        frequencies = np.log(self._unigrams[ids] / _ORDINARY_FREQUENCY)
        best = (frequencies - costs).argmax()
        meant = ids.item(best)
        return Evidence(
            cost=costs.item(best),
            frequency=frequencies.item(best),
            letters=len(key),
            strange_letters=self._strange_letters(key),
            same_ending=keys[meant][-1] == key[-1],
            capital=word[0].isupper(),
            is_noun=self._vocabulary.language in _CAPITAL_NOUN_LANGUAGES and self._vocabulary.forms[meant].istitle(),
        )

    def is_doubted(self, number: int) -> bool:
        """Whether this word of the model's is a far commoner one with two letters swapped.

        No more is held against such a word: the speller would also explain "carer" and "yore".
        """
        key, least = self._vocabulary.keys[number], _RARER * self._unigrams.item(number)
        if least > self._highest_frequency:
            return False
        swaps = (key[:place] + key[place + 1] + key[place] + key[place + 2 :] for place in range(len(key) - 1))
        others = map(self._vocabulary.id_of, swaps)
        return any(other != UNKNOWN_ID and self._unigrams.item(other) > least for other in others)

    def _log_odds(self, form: str, noun_only: bool) -> float:
        is_acronym = form.isupper() and len(form) <= _LONGEST_ACRONYM
        has_own_case = not form.isupper() and form[1:] != form[1:].lower()
        if is_acronym or has_own_case:
            return -math.inf
        return self._log_odds_of(tidy(form).removesuffix("'s"), noun_only)

    def _judge(self, word: str, noun_only: bool) -> float:
        number = self._vocabulary.id_of(word)
        if number == UNKNOWN_ID:
            if "'" in word:  # An article or an ending has joined the word, as in "l'eau" and "would've".
                return self._judge(max(word.split("'"), key=len), noun_only)
            evidence = self.evidence(word)
            return evidence.log_odds() if evidence and (evidence.is_noun or not noun_only) else -math.inf
        return math.inf if self._has_wrong_marks(word, number) or self.is_doubted(number) else -math.inf

    def _strange_letters(self, key: str) -> int:
        for count in range(_MOST_STRANGE_LETTERS):
            start, stop = self._vocabulary.starting_with(key[: len(key) - count])
            if start < stop:
                return count
        return _MOST_STRANGE_LETTERS

    def _has_wrong_marks(self, word: str, number: int) -> bool:
        """As "did'nt" and "exámen" have. To leave marks out is no mistake: such a word counts as the model's."""
        language = self._vocabulary.language
        written, usual = lower(word, language), lower(self._vocabulary.forms[number], language)
        if written in (usual, fold(word)) or self._unigrams.item(number) < _ORDINARY_FREQUENCY:
            return False
        has_wrong_accent = written[:-_ENDING_LETTERS] != usual[:-_ENDING_LETTERS]
        return "'" in written or (has_wrong_accent and language not in _OPTIONAL_ACCENT_LANGUAGES)

    @cached_property
    def _similar(self) -> SimilarWords:
        return similar_words(self._model)

    @cached_property
    def _highest_frequency(self) -> float:
        return float(self._unigrams.max())
