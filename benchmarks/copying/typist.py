"""A copy typist, who reads the original and the bar, and seldom the text that arrives."""

import random
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial
from string import ascii_lowercase
from typing import Protocol

import regex

from benchmarks.copying.regularity import Regularity
from keyboard_app.editing.buffer import shared_start

# How often a key is a wrong letter, a wrong mark, or a wrong pick; and how often a pick gets a Space from habit.
_WRONG_LETTER, _WRONG_MARK, _WRONG_PICK, _HABITUAL_SPACE = 0.03, 0.005, 0.005, 0.1
_WRONG_LETTERS_IN_A_ROW = 1, 1, 1, 2, 3
_WORD = regex.compile(r"\w+(?:['’]\p{L}+)*")
# After a pick, each of these brings the space after it.
_BRINGS_SPACE = regex.compile(r"(?: ?[.,!?:;…»]|[)\]\"”“])*")
_EMOTICON = regex.compile(r" [:;][()]")
_PLAIN_END = regex.compile(
    r"(?r)(?:\A[\"“„«¿¡(]* ?|(?<word>[\w.'’]*\p{L}|[)\]\"”“»%])(?:(?<dot>\.)| ?[!?]+) [\"“„¿¡(]*)\Z"
)
_UNCLEAR = regex.compile(r"(?r)[.,:!?…][^\w]*[^\w\s.,:!?][^\w]*\Z|[^\p{L}][.!?] \Z|\A[^\w]+\Z")
_KEYS_BEFORE_A_FAULT, _KEYS_AFTER_A_FAULT = 4, 20


class Desk(Protocol):
    """Somewhere to type. `has_shift_key` says that it has the on-screen one, which comes on by itself."""

    has_shift_key: bool

    def start(self) -> None: ...
    def key(self, character: str) -> None: ...
    def shift(self) -> None: ...
    def shift_is_on(self) -> bool: ...
    def backspace(self) -> None: ...
    def words(self) -> tuple[str, ...]: ...
    def pick(self, word: str) -> None: ...
    def undo_pick(self) -> None: ...
    def text(self) -> str: ...


class Extra(Enum):
    """A key that a regular line does not need, pressed before a character."""

    SPACE = auto()
    BACKSPACE = auto()
    SHIFT = auto()
    # No key: the word is typed out, and not taken from the bar.
    NO_PICK = auto()


class Typist:
    def __init__(self, desk: Desk, regularity: Regularity, slips: random.Random | None = None) -> None:
        self._desk, self._regularity, self._slips = desk, regularity, slips
        self.picks = self.slips_made = self.looks_at_shift = 0

    def copy(self, line: str, extras: Mapping[int, Extra] = {}) -> str:
        desk = self._desk
        desk.start()
        words = {place: found for found in _WORD.finditer(line) for place in range(*found.span())}
        # Where the last pick ended, while its space is still relied on.
        place, picked = 0, None
        while place < len(line):
            extra, character = extras.get(place), line[place]
            if extra is Extra.BACKSPACE:
                desk.backspace()
                picked = None
            elif extra is Extra.SPACE and character != " ":
                desk.key(" ")
            is_there = picked is not None and character == " " and _space_is_there(line[picked:place])
            if is_there and extra is not Extra.SPACE and not self._happens(_HABITUAL_SPACE):
                place += 1
                continue
            # After a mark that was typed, a pick brings the space before it.
            ahead = character == " " and not is_there and line[place - 1] in ".,!?;" and not extra
            word = words.get(place + ahead)
            is_wanted = (
                word and extras.get(word.start()) is not Extra.NO_PICK and extras.get(place + ahead) is not Extra.SHIFT
            )
            if word and is_wanted and self._pick(word[0]):
                place = picked = word.end()
                continue
            if self._slip(line, place):
                picked = None if not desk.text().endswith(" ") else picked
                if line[place - 1 : place] == " " and not desk.text().endswith(" ") and desk.text():
                    desk.key(" ")
            self._type(line[:place], character, extra is Extra.SHIFT)
            picked = None if character == " " or character.isalnum() else picked
            place += 1
        desk.key("\n")
        return desk.text().removesuffix("\n")

    def extras_for(self, line: str, known: Sequence[int] = ()) -> list[Extra] | None:
        """What it takes to get the line exactly, adding one at each fault. None if one does not mend a fault.

        Shift is tried at the `known` places first, which saves most of the search.
        """
        extras = dict.fromkeys(known, Extra.SHIFT)
        if known and self._right_up_to(line, extras) <= len(line):
            extras = {}
        right = self._right_up_to(line, extras)
        while right <= len(line):
            places = range(min(right + 1, len(line) - 1), max(right - _KEYS_BEFORE_A_FAULT, -1), -1)
            kinds = [kind for kind in Extra if kind is not Extra.SHIFT or self._desk.has_shift_key]
            tries = [extras | {place: kind} for kind in kinds for place in places if place not in extras]
            start = line[: right + _KEYS_AFTER_A_FAULT]
            best = max(tries, key=partial(self._right_up_to, start), default=extras)
            if (further := self._right_up_to(line, best)) <= right:
                return None
            extras, right = best, further
        return list(extras.values())

    def _right_up_to(self, line: str, extras: Mapping[int, Extra]) -> int:
        return shared_start(f"{self.copy(line, extras)}\n", f"{line}\n")

    def _happens(self, chance: float) -> bool:
        return bool(self._slips and self._slips.random() < chance)

    def _pick(self, word: str) -> bool:
        shown = self._desk.words()
        if word not in shown:
            return False
        if len(shown) > 1 and self._happens(_WRONG_PICK):
            self.slips_made += 1
            self._desk.pick(shown[shown.index(word) - 1])
            self._desk.undo_pick()
            if word not in self._desk.words():
                return False
        self.picks += 1
        self._desk.pick(word)
        return True

    def _slip(self, line: str, place: int) -> bool:
        """Returns whether the typist has had to look at the text, as one must after a wrong mark."""
        desk = self._desk
        if self._slips and self._happens(_WRONG_LETTER):
            self.slips_made += 1
            letters = self._slips.choices(ascii_lowercase, k=self._slips.choice(_WRONG_LETTERS_IN_A_ROW))
            for letter in letters:
                desk.key(letter)
            for _ in letters:
                desk.backspace()
        elif self._slips and self._happens(_WRONG_MARK):
            self.slips_made += 1
            length = len("".join(desk.text().split()))
            desk.key(self._slips.choice(",.;'/-"))
            while len("".join(desk.text().split())) > length:
                desk.backspace()
            return True
        return False

    def _type(self, before: str, character: str, extra_shift: bool) -> None:
        desk = self._desk
        if desk.has_shift_key and character.lower() != character.upper():
            if extra_shift != (character.isupper() != self._expects_capital(before, character)):
                desk.shift()
            character = character.lower()
        desk.key(character)

    def _expects_capital(self, before: str, letter: str) -> bool:
        """Whether the typist takes Shift to be on. Where nobody could know, that takes a look."""
        end = _PLAIN_END.search(before)
        is_abbreviation = end and end["dot"] and self._regularity.may_be_abbreviation(end["word"])
        if end and not is_abbreviation:
            return True
        if (is_abbreviation and letter.isupper()) or _UNCLEAR.search(before):
            self.looks_at_shift += 1
            return self._desk.shift_is_on()
        return False


def _space_is_there(since_pick: str) -> bool:
    return bool(_BRINGS_SPACE.fullmatch(since_pick)) and not _EMOTICON.search(since_pick)
