"""Picks out of a text the passages that may be learned."""

from collections.abc import Iterator

import regex

from keyboard_app.editing.tracked_text import GAP, Origin, TrackedText
from keyboard_app.language.secrets import secret_spans

# How far a table's heading may lie before the secret that it announces, and a label after it.
SECRET_CONTEXT = 20_000
_LABEL_AFTER = 2000
_LONGEST_PIECE = 200
_CONTEXT = 200
_PIECE = regex.compile(r"\S+")
_PART_OF_WORD = regex.compile(rf"[\w{GAP.text}]")
_LAST_PIECE = regex.compile(r"(?r)\S*\Z")
_FIRST_PIECE = regex.compile(r"\S*")


def piece_at(text: TrackedText, place: int) -> tuple[int, int]:
    """The range without white space that lies around this place or touches it."""
    before = _LAST_PIECE.search(text.text(place - _LONGEST_PIECE, place))
    after = _FIRST_PIECE.match(text.text(place, place + _LONGEST_PIECE))
    assert before and after
    return place - len(before[0]), place + len(after[0])


def passages(text: TrackedText, lead_in: str) -> Iterator[tuple[str, str]]:
    """Each stretch of wholly typed words that holds no secret, with the text before it.

    Secrets are sought in all the text around, typed or not, and in `lead_in`, which was written just before it.
    """
    for start, end in _typed_regions(text):
        offset = max(start - SECRET_CONTEXT, 0)
        region = TrackedText(text.runs(offset, end + _LABEL_AFTER))
        region.exclude(0, start - offset)
        region.exclude(end - offset)
        yield from _passages_in(region, "" if offset else lead_in)


def _typed_regions(text: TrackedText) -> list[tuple[int, int]]:
    """Ranges that lie close together are one, so that the text between is searched once."""
    regions: list[tuple[int, int]] = []
    for start, end in text.ranges(Origin.TYPED):
        if regions and start - regions[-1][1] < SECRET_CONTEXT:
            start = regions.pop()[0]
        regions.append((start, end))
    return regions


def _passages_in(text: TrackedText, lead_in: str) -> Iterator[tuple[str, str]]:
    whole = text.text()
    typed, hidden = bytearray(len(whole)), bytearray(len(whole))
    secrets = [(max(start - len(lead_in), 0), end - len(lead_in)) for start, end in secret_spans(lead_in + whole)]
    for flags, ranges in ((typed, text.ranges(Origin.TYPED)), (hidden, text.ranges(Origin.PRIVATE) + secrets)):
        for start, end in ranges:
            flags[start : max(start, end)] = b"\1" * (end - start)

    def may_learn(start: int, end: int) -> bool:
        if hidden.find(1, start, end) >= 0 or typed.find(1, start, end) < 0:
            return False
        return all(typed[letter.start()] for letter in _PART_OF_WORD.finditer(whole, start, end))

    stretches: list[tuple[int, int]] = []
    last_end = -1
    for piece in _PIECE.finditer(whole):
        start, end = piece.span()
        if may_learn(start, end):
            stretches.append((stretches.pop()[0] if stretches and stretches[-1][1] == last_end else start, end))
        last_end = end
    for start, end in stretches:
        yield whole[start:end], whole[max(start - _CONTEXT, hidden.rfind(1, 0, start) + 1) : start]
