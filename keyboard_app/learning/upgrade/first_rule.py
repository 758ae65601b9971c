"""The rule by which format 1 sent a new word to Review. It is a record, and must not be improved.

That format kept no note of approval. But if this rule flags a word that is not in Review, someone has let it out.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from keyboard_app.language.letters import fold
from keyboard_app.language.model_file import Model
from keyboard_app.language.vocabulary import FIRST_WORD_ID, UNKNOWN_ID

_COMMON_WORDS = 12_000
_LONG = 7
_MOST_LETTERS = 64
_EVERYDAY = 1e-4
_RARER = 2000


class FirstRule:
    def __init__(self, model: Model) -> None:
        self._vocabulary, self._unigrams = model.vocabulary, model.table.unigrams

    def flags(self, form: str) -> bool:
        """Whether one letter too many, too few, wrong or out of turn would explain it."""
        key = fold(form.removesuffix("'s"))
        if len(key) < 2 or form[1:] != form[1:].lower():
            return False
        if (number := self._vocabulary.id_of(key)) != UNKNOWN_ID:
            return any(self._common.get(other, 0) > _RARER * self._unigrams.item(number) for other in _swaps(key))
        if key.endswith("s") and key[-2] != "s" and self._vocabulary.id_of(key[:-1]) != UNKNOWN_ID:
            return False
        slips = set(_slips(key, self._letters))
        least = _EVERYDAY if form[0].isupper() and len(key) < _LONG else 0
        if any(self._common[other] > least for other in self._common.keys() & slips):
            return True
        start, stop = self._vocabulary.starting_with(key[:2])
        return len(key) >= _LONG and any(
            other[-1] == key[-1] and other.replace("z", "s") != key.replace("z", "s")
            for other in slips.intersection(self._vocabulary.keys[start:stop])
        )

    @cached_property
    def _common(self) -> dict[str, float]:
        numbers = np.argsort(self._unigrams[FIRST_WORD_ID:])[-_COMMON_WORDS:] + FIRST_WORD_ID
        return {self._vocabulary.keys[number]: self._unigrams.item(number) for number in numbers.tolist()}

    @cached_property
    def _letters(self) -> list[str]:
        return [letter for letter, _ in Counter("".join(self._common)).most_common(_MOST_LETTERS)]


def _swaps(key: str) -> Iterator[str]:
    return (key[:place] + key[place + 1] + key[place] + key[place + 2 :] for place in range(len(key) - 1))


def _slips(key: str, letters: list[str]) -> Iterator[str]:
    yield from _swaps(key)
    for place in range(len(key) + 1):
        start, end, rest = key[:place], key[place:], key[place + 1 :]
        yield start + rest
        yield from [start + letter + end for letter in letters]
        yield from [start + letter + rest for letter in letters]
