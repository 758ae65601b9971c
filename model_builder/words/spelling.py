"""Tells real words from misspellings and junk, given a dictionary and the corpus's counts."""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass

from keyboard_app.language.letters import fold

_FEWEST_USES = 6
_FEWEST_USES_IN_ONE_SOURCE = 30
# A slip is rare beside the word it was meant to be. Names differ by a letter quite often.
_SLIP_RATIO = 8
_NAME_SLIP_RATIO = 40
_SHORTEST_NAME_SLIP = 7
_DRAWN_OUT = re.compile(r"(.)\1\1|(..)\2\2")


@dataclass(slots=True)
class Usage:
    """How the corpus uses one word, in all its letter cases."""

    form: str
    uses: int = 0
    weighted: float = 0.0
    sources: int = 0
    inside: float = 0.0
    capitalised: float = 0.0


class SpellingJudge:
    def __init__(self, dictionary: set[str], usage: Mapping[str, Usage]) -> None:
        self._dictionary = dictionary
        self._folded = set(fold("\n".join(dictionary)).splitlines())
        self._alphabet = {*"".join(self._folded), *string.digits}
        # Two words are a slip apart when dropping at most one letter from each makes them equal.
        self._most_uses_near: dict[str, int] = {}
        for word, used in usage.items():
            if used.uses >= _FEWEST_USES * _SLIP_RATIO and word in dictionary:
                for near in _shortenings(word):
                    self._most_uses_near[near] = max(self._most_uses_near.get(near, 0), used.uses)

    def accepts(self, word: str, used: Usage) -> bool:
        if word in self._dictionary:
            return not word.endswith("'s") or (used.uses > 2 and len(word) > len("a's"))
        if used.uses < (_FEWEST_USES if used.sources > 1 else _FEWEST_USES_IN_ONE_SOURCE):
            return False
        if len(word.removesuffix("'s")) < 2 or fold(word) in self._folded or _DRAWN_OUT.search(word):
            return False
        if not self._alphabet.issuperset(fold(word)):
            return False
        is_name = used.capitalised > 0.8 * used.inside > 0
        is_code = len(word) < 3 or not word.removesuffix("'s").isalpha()
        if is_code and not (is_name and used.sources > 3 and used.uses >= _FEWEST_USES_IN_ONE_SOURCE):
            return False
        rival = max(self._most_uses_near.get(near, 0) for near in _shortenings(word.removesuffix("'s")))
        if is_name:
            return len(word) < _SHORTEST_NAME_SLIP or rival < used.uses * _NAME_SLIP_RATIO
        return used.sources > 2 and used.uses >= 2 * _FEWEST_USES and rival < used.uses * _SLIP_RATIO


def _shortenings(word: str) -> list[str]:
    return [word, *(word[:place] + word[place + 1 :] for place in range(len(word)))]
