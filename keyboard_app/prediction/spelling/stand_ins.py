"""Reads the plain letters that people type for one that their keys lack: "ue" for ü, or "s" for ß.

Folding already matches ü with "u", ß with "ss" and œ with "oe". These are the spellings that change a word's length.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keyboard_app.language.letters import fold, lower
from keyboard_app.language.vocabulary import Vocabulary

_NORDIC = {"aa": "å", "ae": "ä", "oe": "öø", "a": "æ", "e": "æ"}
# By language: what is typed, and the letters that it may stand for.
_STAND_INS = {
    "de": {"ae": "ä", "oe": "ö", "ue": "ü", "s": "ß"},
    "fr": {"e": "œæ"},
    **dict.fromkeys(("da", "fi", "nb", "nn", "no", "sv"), _NORDIC),
}
# Two letters for one are a convention. One letter is mostly meant as itself, so it counts for this much.
_SINGLE_LETTER = 0.1
_READINGS_KEPT = 2000


class Reading(NamedTuple):
    letters: str
    weight: float
    # The words that start so, in order.
    ids: NDArray[np.intp]


class StandIns:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._stand_ins = _STAND_INS.get(vocabulary.language, {})
        self._having = cache(vocabulary.containing)
        self._ids_having = cache(lambda letter: np.flatnonzero(self._having(letter)))
        self._readings = lru_cache(_READINGS_KEPT)(self._read)

    def readings(self, typed: str) -> list[Reading]:
        """The ways to read these lower-case letters with at least one stand-in, such that some word starts so."""
        return self._readings(typed) if self._stand_ins else []

    def without_pairs(self, key: str) -> tuple[str, NDArray[np.bool_]] | None:
        """The key if each pair such as "ue" is one letter, and which words have those letters. None if it has none."""
        pairs = [plain for plain in self._stand_ins if len(plain) > 1 and plain in key]
        for plain in pairs:
            key = key.replace(plain, fold(self._stand_ins[plain][0]))
        having = [self._having(letter) for plain in pairs for letter in self._stand_ins[plain]]
        return (key, np.logical_or.reduce(having)) if pairs else None

    def _read(self, typed: str) -> list[Reading]:
        """Each reading goes on from one of fewer letters, which the last keystroke has left in the cache."""
        if not typed:
            return []
        found = [self._extended(reading, typed[-1], 1) for reading in self._readings(typed[:-1])]
        for plain, letters in self._stand_ins.items():
            if typed.endswith(plain):
                start, weight = typed.removesuffix(plain), _SINGLE_LETTER if len(plain) == 1 else 1
                for letter in letters:
                    as_typed = Reading(start, 1, self._ids_having(letter))
                    found += [self._extended(each, letter, weight) for each in (as_typed, *self._readings(start))]
        return [reading for reading in found if len(reading.ids)]

    def _extended(self, reading: Reading, letter: str, weight: float) -> Reading:
        letters, vocabulary = reading.letters + letter, self._vocabulary
        first, stop = reading.ids.searchsorted(vocabulary.starting_with(fold(letters))).tolist()
        ids = reading.ids[first:stop]
        if len(ids) and not letter.isascii():
            forms = lower("\n".join(vocabulary.forms[word] for word in ids.tolist()), vocabulary.language).split("\n")
            ids = ids[[_has_marks(form, letters) for form in forms]]
        return Reading(letters, reading.weight * weight, ids)


def _has_marks(form: str, letters: str) -> bool:
    """Whether a word that folds like these letters has their marked ones, in place. It may have more."""
    return all(theirs == ours or ours.isascii() for theirs, ours in zip(_spread(form), _spread(letters), strict=False))


def _spread(text: str) -> str:
    """With each character as long as it is when folded, so that "straßen" and "strassen" line up."""
    return "".join(character * _folded_length(character) for character in text)


@cache
def _folded_length(character: str) -> int:
    return len(fold(character))
