"""Where spaces go among the marks between two words.

Each mark has a role, which says whether it allows a space on either side. A space goes wherever both neighbours allow
one. A mark with several possible roles gets the one that the text so far speaks for, so the answer may change as the
next word grows.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

import regex

from keyboard_app.editing.word_facts import WordFacts
from keyboard_app.language.marks import (
    APOSTROPHES,
    CLAUSE_MARKS,
    CLOSING_BRACKETS,
    DASHES,
    EMOTICON,
    EMPHASIS,
    HYPHENS,
    OPENING_BRACKETS,
    QUOTES,
    SENTENCE_MARKS,
    closes_quote,
    may_close,
    may_open,
)

CLOSERS = SENTENCE_MARKS + CLAUSE_MARKS + CLOSING_BRACKETS + "…%‰°™®²³"
_TYPED_FOR_APOSTROPHE = "´`"
_MOUTHS = ("D", "P", "p", "O", "S")
_NOSE_AND_EYES = regex.compile(r"[:;=]-?\Z")
_PICTURE = regex.compile(rf"{EMOTICON.pattern}|[-=]+>|<-+|(?=[\p{{Extended_Pictographic}}\p{{Regional_Indicator}}])\X")
_NO_WORD_BEGINS = regex.compile(rf"[{QUOTES}]*(?:\s|(?!\.\.|…)[{regex.escape(CLOSERS)}])")
_UNIT = regex.compile(rf"{_PICTURE.pattern}|-{{2,}}|//+|''|``|\X")
# An ending of this many letters is taken for one at once. A shorter one begins too many words.
_SURE_ENDING = 3


class Role(Enum):
    """Whether there may be a space before it, and after it."""

    CLOSES = False, True
    OPENS = True, False
    JOINS = False, False
    STANDS_APART = True, True

    def __init__(self, space_before: bool, space_after: bool) -> None:
        self.space_before, self.space_after = space_before, space_after


@dataclass(frozen=True)
class Gap:
    """Marks with no white space among them, and what is on either side."""

    # All the text up to the marks, and the word that it ends in.
    before: str
    left: str
    marks: str
    # The word straight after the marks, without any capital of Foretype's.
    right: str = ""
    # What was typed after that.
    rest: str = ""
    # Whether the word on the right was taken from the bar, and whether any of its letters had been typed.
    is_picked: bool = False
    is_begun: bool = True
    # Whether the word on the left came with a space. If not, the user has typed the marks straight after it.
    follows_space: bool = False
    # Whether the word on the right has a capital of Foretype's, so that its small letter was not the user's choice.
    is_raised: bool = False

    @property
    def is_open(self) -> bool:
        """Whether more letters may still come to the word on the right."""
        return not (self.rest or self.is_picked)


def spaces_in(gap: Gap, facts: WordFacts) -> set[int]:
    """The places among the marks that get a space: 0 is before the first, and their number after the last."""
    if has_ending(gap, facts):
        return set()
    places, previous, is_picture = set[int](), Role.STANDS_APART, False
    for place, mark in _units(gap):
        was_picture, is_picture = is_picture, bool(_PICTURE.match(mark)) and mark not in CLOSERS
        role = Role.STANDS_APART if is_picture else _role(mark, place, gap, facts, places)
        if previous.space_after and role.space_before and not (is_picture and was_picture):
            places.add(place)
        if _has_mouth(gap, place):
            return places
        previous = role
    # A message often ends with a smile, so only a pick brings a space after one.
    if previous.space_after and (not gap.is_begun if is_picture else gap.right or not gap.rest):
        places.add(len(gap.marks))
    return places


def has_ending(gap: Gap, facts: WordFacts) -> bool:
    """Whether the marks are the dot of a file name or an address, as in "report.pdf"."""
    ending = gap.right.lower() if gap.left.isupper() and len(gap.left) > 1 else gap.right
    if gap.marks != "." or ending not in facts.conventions.endings:
        return False
    # Portuguese "com" is an ending only if the user chose its small letter, and Dutch "de" never is.
    if facts.is_common(ending) and (gap.is_raised or len(ending) < _SURE_ENDING):
        return False
    if gap.rest.startswith(tuple(HYPHENS + APOSTROPHES)) and len(ending) < _SURE_ENDING:
        return False
    is_sure = len(ending) >= _SURE_ENDING or ending == facts.language
    if gap.is_picked:
        neighbours = gap.left, regex.split(r"\W", gap.rest.removeprefix("."))[0]  # As in "co.uk".
        return gap.is_begun and (is_sure or any(word in facts.conventions.endings for word in neighbours))
    return is_sure or not (gap.is_raised and gap.is_open and facts.begins_word(ending))


def refuses_space_before(text: str) -> bool:
    """Whether the text after the caret starts with a mark that belongs to the word before it."""
    return bool(text) and text[0] in CLOSERS + HYPHENS + APOSTROPHES + '"”»/@_'


def _units(gap: Gap) -> Iterator[tuple[int, str]]:
    """Each mark, or each run of them that stands for one, with its place."""
    place = 0
    while found := _UNIT.match(gap.marks, pos=place):
        # The start of "note: (see" is no frown.
        leads_on = found.end() == len(gap.marks) and gap.right and gap.is_begun and found[0][-1] in "([/\\*"
        mark = found[0][0] if leads_on else found[0]
        yield place, mark
        place += len(mark)


def _has_mouth(gap: Gap, place: int) -> bool:
    is_whole = gap.right in _MOUTHS and not gap.is_picked and not regex.match(r"['’.-]\w", gap.rest)
    return is_whole and bool(_NOSE_AND_EYES.match(gap.marks, pos=place))


def _role(mark: str, place: int, gap: Gap, facts: WordFacts, spaces: set[int]) -> Role:
    conventions = facts.conventions
    following = gap.marks[place + len(mark) :] + gap.right + gap.rest
    # Whether it is all that lies between the two words.
    is_alone = mark == gap.marks and bool(gap.left)
    if _has_mouth(gap, place):
        return Role.OPENS
    if is_alone and mark + gap.right in conventions.suffixes:
        return Role.JOINS
    if mark in conventions.space_before:
        is_repeated = place and gap.marks[place - 1] in "!?" and mark in "!?"
        return Role.CLOSES if is_repeated or _closes_tight_quote(gap.before, mark, facts) else Role.STANDS_APART
    if mark in conventions.space_after:  # Before a typed word it is the user's to space, as its partner will be.
        return Role.STANDS_APART if gap.is_picked else Role.OPENS
    if mark in APOSTROPHES + _TYPED_FOR_APOSTROPHE and is_alone and _ties_words(gap, facts):
        return Role.JOINS
    if mark in ("''", "``"):  # Each stands for a double quote.
        is_open = (gap.before.count("''") + gap.before.count("``")) % 2
        closes = mark == "''" and (is_open or not following or _NO_WORD_BEGINS.match(following))
        return Role.CLOSES if closes else Role.OPENS
    if mark in QUOTES + EMPHASIS:
        before = gap.before + "".join(" " * (at in spaces) + each for at, each in enumerate(gap.marks[:place]))
        return _role_of_quote(mark, before, following, is_alone, gap, facts)
    if mark == "." and is_alone and gap.right[:1].isdigit() and conventions.ends_no_sentence.has(gap.left):
        return Role.OPENS
    if mark in CLOSERS:
        return Role.CLOSES
    if mark == "–" and not (gap.right and gap.is_begun):  # It is spaced far more often than the other dashes.
        return Role.STANDS_APART if following else Role.OPENS
    if mark[0] in DASHES + "/\\":
        return _role_of_dash(mark, following, is_alone, gap, facts)
    if mark == "&" and is_alone and gap.left.isupper() and gap.right.isupper():
        return Role.JOINS
    if mark in OPENING_BRACKETS or (mark in "#@" and (gap.follows_space or not is_alone)):
        return Role.OPENS
    # Any other symbol goes with what is typed straight after it, as in "$5" and "+1".
    return Role.STANDS_APART if gap.marks == "&" or not gap.is_begun else Role.OPENS


def _closes_tight_quote(before: str, mark: str, facts: WordFacts) -> bool:
    opened = max((before.rfind(pair[0]) for pair in facts.conventions.quotes if pair[1] == mark), default=-1)
    return opened > before.rfind(mark) and not before[opened + 1 : opened + 2].isspace()


def _ties_words(gap: Gap, facts: WordFacts) -> bool:
    """Whether an apostrophe is inside a word, as in "Anna's" and "o'clock"."""
    conventions, right = facts.conventions, gap.right.lower()
    if not right or right[0].isdigit():
        return False
    ties_any = not (conventions.after_apostrophe or conventions.before_apostrophe)
    if ties_any or conventions.before_apostrophe.has(gap.left):
        return True
    if gap.is_open:
        return any(ending.startswith(right) for ending in conventions.after_apostrophe)
    return right in conventions.after_apostrophe and not gap.is_picked and not gap.rest.startswith(gap.marks)


def _role_of_quote(mark: str, before: str, following: str, is_alone: bool, gap: Gap, facts: WordFacts) -> Role:
    conventions = facts.conventions
    if closes_quote(before, mark, conventions):
        return Role.CLOSES
    if mark == "_" and is_alone:
        return Role.JOINS
    if not may_close(mark, conventions) and mark not in APOSTROPHES:
        return Role.OPENS
    if following[:1].isspace() and mark in EMPHASIS:
        return Role.STANDS_APART
    if _NO_WORD_BEGINS.match(following) or (gap.left and not gap.follows_space):
        return Role.CLOSES
    if mark in APOSTROPHES and gap.marks.startswith(mark) and before == gap.before and gap.left:
        if not following:
            return Role.JOINS
        may_end_word = gap.left.lower().endswith(tuple(conventions.ends_in_apostrophe))
        is_possessive = may_end_word and not gap.is_begun and not facts.is_common(gap.left)
        is_closed_later = mark in gap.rest[:2]
        return Role.CLOSES if is_possessive and not is_closed_later else Role.OPENS
    return Role.OPENS if may_open(mark, conventions) or mark in APOSTROPHES else Role.CLOSES


def _role_of_dash(mark: str, following: str, is_alone: bool, gap: Gap, facts: WordFacts) -> Role:
    """It is spaced on both sides or on neither, and the user's next key says which."""
    conventions = facts.conventions
    ends_line = following[:1] == "\n" and mark not in HYPHENS  # A hyphen there breaks a word.
    if following[:1] == " " or ends_line or not (gap.left or gap.is_begun or mark in "/\\"):
        next_word = regex.match(r"\s*(\w*)", gap.rest)
        is_half = mark in HYPHENS and is_alone and next_word and next_word[1] in conventions.after_open_hyphen
        return Role.CLOSES if is_half else Role.STANDS_APART
    if mark in HYPHENS and regex.match(r"[\d\p{Sc}]", following):
        is_name = gap.left[:1].isupper() and not facts.is_common(gap.left)
        is_part = gap.before.endswith(f"-{gap.left}") or conventions.before_hyphen_and_number.has(gap.left)
        is_compound = is_alone and (is_name or is_part)
        return Role.JOINS if is_compound else Role.OPENS
    # After a full stop it begins something, as it does a line of dialogue.
    follows_sentence = gap.marks[0] in SENTENCE_MARKS and len(gap.left) > 1
    return Role.OPENS if follows_sentence and mark != "/" else Role.JOINS
