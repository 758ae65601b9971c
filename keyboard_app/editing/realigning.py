"""Carries the origins of a text over to a new reading of it, which another application may have changed."""

from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

import regex

from keyboard_app.editing.tracked_text import GAP, Run, TrackedText

_TOKEN = regex.compile(r"\w+\W*|\W+")
# In part of a long text, a shorter match may be chance.
_SURE_MATCH = 40
_PLAIN_QUOTES = str.maketrans("‘’“”„", '\'\'"""')


class _Match(NamedTuple):
    old: int
    new: int
    length: int


def realigned(old: TrackedText, reading: Run, *, cut_before: bool, cut_after: bool) -> tuple[TrackedText, int] | None:
    """The text as it now is, and where the reading starts in it. None if it is of some other part of a long text.

    What `old` lacks has the reading's origin. Where the reading is cut short, what `old` has beyond it is kept.
    """
    new = reading.text
    one, other = comparable(old.text()), comparable(new)
    matches = _matching_words(one, other)
    if cut_before or cut_after:
        sure = [number for number, match in enumerate(matches) if match.length >= _SURE_MATCH]
        if not sure:
            return None
        matches = matches[sure[0] if cut_before else 0 : sure[-1] + 1 if cut_after else None]
    if not cut_before:
        matches.insert(0, _Match(0, 0, 0))
    if not cut_after:
        matches.append(_Match(len(one), len(other), 0))
    first = matches[0]
    # Much that is new at the start has been put in, and has pushed what was there out of sight.
    head = [*old.runs(0, first.old), GAP] if first.new > _SURE_MATCH else old.runs(0, first.old - first.new)
    tail = old.runs(matches[-1].old - matches[-1].new + len(new))
    runs, done = [], 0
    for match in _widened(matches, one, other):
        runs.append(Run(new[done : match.new], reading.origin))
        done = match.new + match.length
        runs += respelled(old.runs(match.old, match.old + match.length), new[match.new : done])
    return TrackedText([*head, *runs, Run(new[done:], reading.origin), *tail]), len(TrackedText(head))


def respelled(runs: list[Run], text: str) -> list[Run]:
    """The same origins, for the characters that `text` starts with."""
    starts = accumulate((len(run.text) for run in runs), initial=0)
    return [Run(text[start : start + len(run.text)], run.origin) for run, start in zip(runs, starts, strict=False)]


def comparable(text: str) -> str:
    """Of the same length. A capital or a curly quote that the application has put in changes no word."""
    return text.replace("İ", "i").lower().translate(_PLAIN_QUOTES)


def _matching_words(one: str, other: str) -> list[_Match]:
    ours, theirs = _TOKEN.findall(one), _TOKEN.findall(other)
    our_starts, their_starts = (list(accumulate(map(len, tokens), initial=0)) for tokens in (ours, theirs))
    blocks = SequenceMatcher(None, ours, theirs).get_matching_blocks()[:-1]
    return [_Match(our_starts[a], their_starts[b], our_starts[a + size] - our_starts[a]) for a, b, size in blocks]


def _widened(matches: list[_Match], one: str, other: str) -> list[_Match]:
    """Each takes in the equal characters on either side, so that a word survives the loss of a letter."""
    wide = [_Match(0, 0, 0)]
    for (old, new, length), after in zip(matches, [*matches[1:], _Match(len(one), len(other), 0)], strict=True):
        last = wide[-1]
        while old > last.old + last.length and new > last.new + last.length and one[old - 1] == other[new - 1]:
            old, new, length = old - 1, new - 1, length + 1
        while old + length < after.old and new + length < after.new and one[old + length] == other[new + length]:
            length += 1
        wide.append(_Match(old, new, length))
    return wide[1:]
