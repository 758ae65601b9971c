"""Writes out the user's last keys and picks, with the spaces and capitals that they call for as a whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

import regex

from keyboard_app.editing.spacing import CLOSERS, Gap, has_ending, spaces_in
from keyboard_app.editing.word_facts import WordFacts
from keyboard_app.language.marks import CLAUSE_MARKS, EMOTICON, QUOTES, SENTENCE_MARKS
from keyboard_app.language.sentence_starts import starts_sentence
from keyboard_app.language.tokenizer import is_address
from keyboard_app.prediction.context import last_piece

_BEGINS_WORD, _IN_WORD = regex.compile(r"[\p{L}\p{Nd}]"), regex.compile(r"[\p{L}\p{Nd}\p{M}\u200c\u200d\xad]")
_EMAIL = regex.compile(r"(?<![\w.+-])\w[\w.+-]*(@)[\w-]+\.\p{Ll}{2}")
# As in "report-2024.pdf" and "notes.v2.txt".
_NUMBERED_FILE = regex.compile(r"\m\w++[.-]\p{L}?\d[\w.-]*\.(\w+)")
_URL = regex.compile(r"(?i)\W*(?:www\.|(?:https?|mailto|ftp):|\S*(?:\w@|://))")
_ENDING = regex.compile(r"(?:[.-]\w+)*\.(\w+)")
_WORD_START, _WORD_END = regex.compile(r"\m"), regex.compile(r"(?r)(?<=\S)(?!\w)")
# A word begun straight after one of these lacks its space, unless it is part of a path or of code.
_ONE_STOP = regex.compile(rf"[{QUOTES})]*(?:[!?]+|[{SENTENCE_MARKS}{CLAUSE_MARKS}])[{QUOTES})]*")
_CODE = regex.compile(r"[/\\_=$]|\w\(")
_LEADING_CLOSER = regex.compile(rf"[{regex.escape(CLOSERS)}]+(?:\s|\Z)")
# No address has more.
_WORDS_OPEN = 6
_ADDRESS_MARKS = tuple(".:=&?+%~/@#_-")


@dataclass(frozen=True)
class Entry:
    """A character that was typed, or all that was picked at once. With no text, a space that was turned down."""

    text: str = field(default="", repr=False)
    # The same without the capitals that Foretype gave it.
    plain: str = field(default="", repr=False)
    is_picked: bool = False
    # Of a pick: whether any of it had been typed, and whether a space comes after it.
    is_begun: bool = True
    is_spaced: bool = False
    # Whether the user has asked for it without a space.
    is_bare: bool = False


@dataclass
class _Part:
    """A word or a mark."""

    entry: Entry
    # Where it starts among the entries.
    start: int
    is_word: bool
    # A space of Foretype's comes before it, or may not.
    has_space: bool = False
    refuses_space: bool = False

    @property
    def text(self) -> str:
        return " " * self.has_space + self.entry.text


@dataclass(frozen=True)
class Written:
    text: str = field(repr=False)
    # How many of the entries nothing later can change, and how much of the text is theirs.
    settled_entries: int = 0
    settled_text: int = 0


def write_out(before: str, entries: Sequence[Entry], facts: WordFacts) -> Written:
    """`before` is the text that the entries follow."""
    parts = _parts_of(entries)
    words = [place for place, part in enumerate(parts) if part.is_word]
    for left, right in zip([-1, *words], words, strict=False):
        _space_gap(before, parts, left, right, facts)
    _close_up(parts, facts)
    _take_back_capitals(before, parts, facts)
    last = _last_settled(parts, words[:-1])
    settled = len(_text(parts[:last])) + parts[last].has_space
    return Written(_text(parts), parts[last].start if last else 0, settled if last else 0)


def _text(parts: Sequence[_Part]) -> str:
    return "".join(part.text for part in parts)


def _parts_of(entries: Sequence[Entry]) -> list[_Part]:
    """The last is an empty word, for what comes next."""
    parts: list[_Part] = []
    refuses_space = False
    for start, entry in enumerate(entries):
        last = parts[-1] if parts else None
        in_word = last and last.is_word and not last.entry.is_picked and not entry.is_picked
        if last and in_word and _IN_WORD.match(entry.text):
            last.entry = Entry(last.entry.text + entry.text, last.entry.plain + entry.plain)
        elif entry.text:
            is_word = entry.is_picked or bool(_BEGINS_WORD.match(entry.text))
            parts.append(_Part(entry, start, is_word, refuses_space=refuses_space))
        refuses_space = not entry.text
    return [*parts, _Part(Entry(), len(entries), True, refuses_space=refuses_space)]


def _last_settled(parts: list[_Part], words: list[int]) -> int:
    """The last word that has nothing provisional before it, as after a lone space between two words."""
    for age, place in enumerate(place for place in reversed(words) if place):
        previous = parts[place - 1]
        is_own_space = previous.entry.text.isspace()
        is_lone = previous.is_word or (is_own_space and (place == 1 or parts[place - 2].is_word))
        if (parts[place].has_space or is_own_space) and (is_lone or age >= _WORDS_OPEN):
            return place
    return 0


def _space_gap(before: str, parts: list[_Part], left: int, right: int, facts: WordFacts) -> None:
    """Foretype spaces the marks straight after a pick, and those straight before one. The user spaces all others."""
    earlier, later = parts[left].entry if left >= 0 else Entry(), parts[right].entry
    if not (earlier.is_spaced or later.is_picked):
        return
    blanks = [place for place in range(left + 1, right) if parts[place].entry.text.isspace()]
    text = before + _text(parts[: left + 1])
    if is_spaced := earlier.is_spaced and _has_own_space(text, earlier, parts[left + 1], facts):
        gap = _gap(before, parts, left + 1, blanks[0] if blanks else right)
        if has_ending(gap, facts):
            parts[right].entry = replace(later, text=later.plain)
        is_added_word = gap.marks and gap.right and facts.is_added_word(gap.marks + later.text)  # As ".NET" may be.
        _add_spaces(parts, left + 1, {0} if is_added_word else spaces_in(replace(gap, follows_space=True), facts))
    if later.is_picked and (blanks or not is_spaced):
        start = blanks[-1] + 1 if blanks else left + 1
        gap = _gap(before, parts, start, right)
        if has_ending(gap, facts):
            parts[right].entry = replace(later, text=later.plain)
        elif _lacks_space(gap, later, facts):
            _add_spaces(parts, start, spaces_in(gap, facts) - {0} if gap.marks else {0})
    if later.is_picked and _LEADING_CLOSER.match(later.text) and not EMOTICON.match(later.text):
        parts[right].has_space = False


def _has_own_space(text: str, picked: Entry, following: _Part, facts: WordFacts) -> bool:
    """Not a word that is picked in the middle of an address, or that turns out to begin one."""
    piece, mark = last_piece(text), following.entry.text if following.entry.text in (".", ":") else ""
    is_ending = picked.plain in facts.conventions.endings and piece.endswith(f".{picked.text}")
    is_whole = is_ending or is_address(last_piece(picked.text))
    return not picked.text[-1].isspace() and (is_whole or not is_address(piece + mark))


def _lacks_space(gap: Gap, picked: Entry, facts: WordFacts) -> bool:
    piece = last_piece(gap.before + gap.marks)
    is_complete = gap.left in facts.conventions.endings and piece.endswith(f".{gap.left}.")
    if not piece or (piece.endswith(_ADDRESS_MARKS) and is_address(piece + "x") and not is_complete):
        return False
    if not (picked.is_begun and gap.marks):
        return True
    return not picked.is_bare and bool(_ONE_STOP.fullmatch(gap.marks)) and not _CODE.search(piece)


def _gap(before: str, parts: list[_Part], start: int, end: int) -> Gap:
    left = parts[start - 1].entry if start and parts[start - 1].is_word else Entry()
    right = parts[end].entry if parts[end].is_word else Entry()
    rest = "".join(_plain_texts(parts)[end + parts[end].is_word :])
    marks = "".join(part.entry.text for part in parts[start:end])
    gap = Gap(before + _text(parts[:start]), left.text, marks, right.plain, rest)
    return replace(gap, is_picked=right.is_picked, is_begun=right.is_begun, is_raised=right.text != right.plain)


def _plain_texts(parts: list[_Part]) -> list[str]:
    """Without our capitals, and without our spaces, except for that between a pick and the next word."""
    follows_pick = [False, *(part.entry.is_spaced for part in parts)]
    return [
        " " * bool(is_after and part.is_word and part.entry.text) + part.entry.plain
        for part, is_after in zip(parts, follows_pick, strict=False)
    ]


def _add_spaces(parts: list[_Part], start: int, places: set[int]) -> None:
    for part in (parts[start + place] for place in places):
        part.has_space = not part.refuses_space


def _close_up(parts: list[_Part], facts: WordFacts) -> None:
    """Takes our spaces out of what has turned out to be one thing."""
    if not any(part.has_space for part in parts):
        return
    texts = _plain_texts(parts)
    starts = list(accumulate(map(len, texts), initial=0))
    spaces = {start for part, start in zip(parts, starts, strict=False) if part.has_space}
    for start, end in _wholes("".join(texts), spaces, facts):
        for part, place in zip(parts, starts, strict=False):
            part.has_space &= not start < place < end


def _wholes(text: str, spaces: set[int], facts: WordFacts) -> Iterator[tuple[int, int]]:
    """Addresses, file names, dotted abbreviations and added words. `spaces` are ours, left out of the text."""
    for email in _EMAIL.finditer(text):
        if not any(email.start(1) < space < email.end() for space in spaces):
            yield email.span()
    for file in _NUMBERED_FILE.finditer(text):
        if file[1] in facts.conventions.endings and file.start(1) not in spaces:
            yield file.span()
    for piece in regex.finditer(r"\S+", text):
        for start in (found.start() for found in _WORD_START.finditer(text, *piece.span())):
            first_space = min((space for space in spaces if start < space < piece.end()), default=piece.end())
            ends = (found.end() for found in _WORD_END.finditer(text, first_space, piece.end()))
            for whole in (text[start:end] for end in ends if end > first_space):
                if facts.conventions.dotted_abbreviations.has(whole) or facts.begins_added_word(whole):
                    yield start, start + len(whole)


def _take_back_capitals(before: str, parts: list[_Part], facts: WordFacts) -> None:
    for place, part in enumerate(parts):
        if part.entry.text != part.entry.plain:
            text = before + _text(parts[:place]) + " " * part.has_space
            rest = regex.split(r"\s", _text(parts[place + 1 :]))[0]
            if _is_written_small(text, part.entry, rest, facts):
                part.entry = replace(part.entry, text=part.entry.plain)


def _is_written_small(before: str, word: Entry, rest: str, facts: WordFacts) -> bool:
    """Whether it has turned out to open no sentence, or to be small even there. `rest` runs to the next space."""
    start = last_piece(before)
    if any(map(str.isupper, word.plain)):  # The user has gone on with capitals, as in "BBC" and "iPhone".
        return facts.usual_form(word.plain) == word.plain
    if _URL.match(start + word.plain + rest) or (start.endswith(".") and not word.is_picked):
        return True
    ending = _ENDING.match(rest)
    is_file = ending and has_ending(Gap("", word.plain, ".", ending[1], rest[ending.end() :]), facts)
    is_joined = start.endswith(tuple(".!?")) and word.is_begun and not word.is_bare
    opens_with_file = is_file and starts_sentence(before, facts.language)
    return bool(opens_with_file or is_joined) and facts.usual_form(word.plain).islower()
