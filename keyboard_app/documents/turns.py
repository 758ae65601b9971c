"""Recognises the line with which someone starts to speak in a chat log or a transcript, by its shape."""

import re
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

MARKS = "\u200e\u200f"  # iOS puts one before whatever WhatsApp wrote itself.
_DATE = r"\d{1,4}\u200f?[./年년-] ?\d{1,2}\u200f?[./月월-] ?\d{1,4}[.日일]?"
_CLOCK = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?"
_WORDS = r"(?:[^\d\[\]:\n-]{1,16})?"  # "PM", "p. m.", "klo", "nachm." and the like.
_WHEN = rf"(?:{_DATE}[,،]?\s{_WORDS}{_CLOCK}{_WORDS}|{_WORDS}{_CLOCK}{_WORDS}\s{_DATE})"
# Also starts the lines that WhatsApp writes itself, which have no name.
WHATSAPP_START = (
    rf"[{MARKS}\ufeff ]*(?:\[{_WHEN}\]|{_WHEN}\s[-–])\s"
    r"(?:(?P<name>[^:\n]{1,80}):(?:\s|$))?"
)

_TIME = rf"{_CLOCK}(?:\.\d{{1,6}})?(?:Z|[+-]\d\d:?\d\d|\s?(?i:[ap]\.?\s?m\b\.?))?+"
_ANY_DATE = rf"(?:{_DATE}|\d\d?[./]\d\d?\.?|(?:\w{{2,9}}[.,]{{0,2}}[ -]){{1,3}}\d{{1,4}})"
_DATED = rf"(?:{_ANY_DATE}(?:T|,?\s(?:\w{{1,4}}\.? )?){_TIME}|{_TIME},?\s{_DATE})"
_BRACKETED = r"[\[(][^\[\]()\n]{0,30}?\d[:.]\d\d[^\[\]()\n]{0,30}[\])]"
_NAME = r"[~@+]?(?P<name>[^\W\d][\w.'’#@|-]{0,40}+(?: [\w.'’(@-][\w.'’()-]{0,30}+){0,3}?|\+\d[\d ()-]{6,20})"
_NICK = r"<[ ~@+%&]?(?P<name>[^\W\d][^<>:/=\n]{0,40})>"
_COLON = r" ?(?::(?:\s+|$)|：)"
_STAMP = rf"(?:{_BRACKETED}|{_DATED})\s*(?:[-–:|,]\s*)?"
_ANY_STAMP = rf"(?:{_STAMP}|{_TIME}\s+(?:[-–|] )?)"


class Proof(Enum):
    """What shows a line to be someone's turn. "Note: buy milk" and "09:00 Went out" have such shapes too."""

    SHAPE = auto()
    REPEATED_NAME = auto()
    WRITERS_NAME = auto()


_SHAPES = {
    r"<v (?P<name>[^<>\n]{1,40})>": Proof.SHAPE,  # A meeting's transcript in WebVTT.
    rf"{_ANY_STAMP}?{_NICK}:?\s": Proof.SHAPE,
    WHATSAPP_START: Proof.SHAPE,
    rf"{_STAMP}{_NAME}{_COLON}": Proof.SHAPE,
    rf"(?:{_BRACKETED}|{_DATED}:) (?P<name>[^:\n]{{1,40}}): ": Proof.SHAPE,  # Any name, even an emoji.
    rf"(?:{_STAMP}|{_TIME}\t){_NAME}\t": Proof.SHAPE,
    rf"{_NAME},? ?{_BRACKETED}{_COLON}": Proof.SHAPE,
    rf"{_NAME}, {_BRACKETED}\s*$": Proof.SHAPE,
    rf"{_NAME}\s+{_BRACKETED}\s*": Proof.REPEATED_NAME,
    rf"{_BRACKETED}\s+{_NAME}\s*$": Proof.REPEATED_NAME,
    rf"{_NAME}(?:,|\s+[-–—•·])?\s+(?:{_DATED}|(?:\w+ \w{{1,4}} )?{_TIME})(?:{_COLON}|\s*$)": Proof.REPEATED_NAME,
    rf"{_ANY_STAMP}?{_NAME}(?:{_COLON}|> )(?=\S)": Proof.REPEATED_NAME,
    rf"{_ANY_STAMP}?\*\*?{_NAME}(?::\*\*?|\*\*?:) ": Proof.REPEATED_NAME,
    rf"[-*•] {_NAME}{_COLON}": Proof.WRITERS_NAME,
    rf"{_ANY_STAMP}?\[{_NAME}\]:? ": Proof.WRITERS_NAME,
    rf"{_ANY_STAMP}?{_NAME}(?:{_COLON}|\t| [-–—|] )": Proof.WRITERS_NAME,
    rf"{_ANY_STAMP}{_NAME}(?:\s+|$)": Proof.WRITERS_NAME,
}
_HINT = r"[:：<>\[\t]|\d\.\d\d| [-–—|] "
_LONGEST_START = 100
# Where a copied message was pasted on to the end of a line.
_WITHIN_LINE = rf"(?<=\S)\s(?=\[){_BRACKETED} {_NAME}: "
_LONGEST_PAUSE = 6  # In lines with text, between two turns that vouch for each other.


class Turn(NamedTuple):
    speaker: str
    text: str  # The rest of the line. Some programs put the message below the name.
    needs: Proof


def turn_of(line: str) -> Turn | None:
    if not re.search(_HINT, line[:_LONGEST_START]):
        return None
    for pattern, needs in _patterns():
        found = pattern.match(line)
        if found and found["name"] and (needs is Proof.SHAPE or _is_name(found["name"])):
            return Turn(found["name"].strip(), line[found.end() :], needs)
    return None


def is_stamp(line: str) -> bool:
    return ":" in line and bool(re.fullmatch(f"{_BRACKETED}|{_DATED}|{_TIME}", line.strip()))


def starts_with_stamp(line: str) -> bool:
    return bool(re.match(rf"\s*+{_ANY_STAMP}", line))


def starts_labelled(line: str) -> bool:
    """Whether a line is a turn or a mail's header, and so must not be joined to the line above."""
    turn = turn_of(line)
    return (turn is not None and turn.needs is not Proof.WRITERS_NAME) or bool(
        re.match(r"\w+ \w{1,3} ?: .*\d:\d\d", line)
    )


def split_at_turns(line: str) -> list[str]:
    starts = [found.start() for found in re.finditer(_WITHIN_LINE, line)] if "[" in line else []
    return [line[start:end].strip() for start, end in pairwise([0, *starts, len(line)])] if starts else [line]


def turns_in(
    lines: Sequence[str], is_writer: Callable[[str], bool], is_heading: Callable[[str], bool] = lambda _: False
) -> dict[int, Turn]:
    """By line number, those that are proved. `is_heading` tells an ordinary word from a name."""
    runs: list[dict[int, Turn]] = []
    pause = _LONGEST_PAUSE
    for number, line in enumerate(lines):
        if turn := turn_of(line) or _name_above_stamp(lines[number : number + 3]):
            if pause >= _LONGEST_PAUSE:
                runs.append({})
            runs[-1][number], pause = turn, 0
        elif line.strip():
            pause += 1
    if any(_has_writer(list(run.values()), is_writer) for run in runs):
        return {number: turn for run in runs for number, turn in run.items()}
    speakers: set[str] = set()
    for run in runs:
        names = {number: turn.speaker for number, turn in run.items() if turn.needs is Proof.REPEATED_NAME}
        if len(set(names.values())) < len(names) and not _are_headings(names, lines, is_heading):
            speakers.update(names.values())
    found = (item for run in runs for item in run.items())
    return {number: turn for number, turn in found if turn.needs is Proof.SHAPE or turn.speaker in speakers}


def _are_headings(names: dict[int, str], lines: Sequence[str], is_heading: Callable[[str], bool]) -> bool:
    """Notes and diaries repeat their labels. "Mum" and "Doctor" are ordinary words too, but they take turns."""
    order = list(names.values())
    answers = any(first == third != second for first, second, third in zip(order, order[1:], order[2:], strict=False))
    goes_on = any(names.get(number + 1) == name for number, name in names.items())
    return not (answers or goes_on) and all(
        re.match(rf"\**{re.escape(name)}[* ]*:", lines[number]) and is_heading(name) for number, name in names.items()
    )


def _has_writer(run: list[Turn], is_writer: Callable[[str], bool]) -> bool:
    """A first name is enough. A letter may be signed "Ann - gardener", but then nobody answers in kind."""
    doubtful = sum(turn.needs is Proof.WRITERS_NAME for turn in run)
    return any(
        is_writer(turn.speaker) or is_writer(turn.speaker.partition(" ")[0])
        for turn in run
        if turn.needs is Proof.REPEATED_NAME or (turn.needs is Proof.WRITERS_NAME and doubtful > 1)
    )


def _name_above_stamp(lines: Sequence[str]) -> Turn | None:
    name = lines[0].strip()
    below = next((line.strip() for line in lines[1:] if line.strip()), "") if 0 < len(name) < 40 else ""
    if is_stamp(below) and re.fullmatch(_NAME, name):
        return Turn(name, "", Proof.REPEATED_NAME)
    return None


def _is_name(text: str) -> bool:
    """Not "She said", nor the "Q" of a list of questions."""
    words = text.split()
    return len(text) > 1 and (len(words) == 1 or not (words[0][0].islower() or words[-1][0].islower()))


@cache
def _patterns() -> list[tuple[re.Pattern[str], Proof]]:
    return [(re.compile(rf"[{MARKS}\ufeff\s]*+(?:{shape})"), needs) for shape, needs in _SHAPES.items()]
