"""Reads the text around a field's caret, and the caret's place."""

import math
from contextlib import suppress
from typing import Any

import HIServices

from keyboard_app.desktop.fields.text import FETCH_AFTER, FETCH_BEFORE, field_text
from keyboard_app.desktop.macos import ax, utf16
from keyboard_app.desktop.protocol import Rect, Text

# A field with no caret may report NSNotFound, the largest integer.
_NO_PLACE = 2**31 - 1


def read_field(element: Any, *, with_text: bool) -> tuple[Text | None, Rect | None]:
    selection = ax.unpacked(ax.ask(element, HIServices.kAXSelectedTextRangeAttribute), HIServices.kAXValueTypeCFRange)
    if selection is None:
        return None, None
    start, length = selection
    if not (0 <= start < _NO_PLACE and 0 <= length < _NO_PLACE):
        return None, None
    text = _text(element, start, start + length) if with_text else None
    with suppress(ax.Unanswered):
        return text, _caret(element, start, starts_line=not start or (text is not None and text.before.endswith("\n")))
    return text, None


def _text(element: Any, start: int, end: int) -> Text | None:
    spans = (max(0, start - FETCH_BEFORE), start), (end, end + FETCH_AFTER)
    parts: list[Any] = [None]
    # A range that runs past the end is refused.
    if isinstance(total := ax.ask(element, HIServices.kAXNumberOfCharactersAttribute), int) and end <= total:
        parts = [_between(element, first, min(last, total)) for first, last in spans]
    if not all(isinstance(part, str) for part in parts):
        whole = ax.ask(element, HIServices.kAXValueAttribute)
        if not isinstance(whole, str) or utf16.length(whole) < end:
            return None
        parts = [utf16.part(whole, *span) for span in spans]
    before, after = map(utf16.part, parts)
    # An empty editor in a web page may give its placeholder as its text.
    if (before + after).strip() == ax.ask(element, "AXPlaceholderValue"):
        return Text("", "")
    return field_text(before, after, selected=end > start)


def _between(element: Any, start: int, end: int) -> Any:
    return ax.ask_about(element, HIServices.kAXStringForRangeParameterizedAttribute, start, end) if end > start else ""


def _caret(element: Any, place: int, starts_line: bool) -> Rect | None:
    """Many applications give no bounds, or wrong ones, for an empty range, so a character beside it is tried first."""
    if starts_line:
        box = _bounds(element, place, place + 1)
    elif box := _bounds(element, place - 1, place):
        box = box._replace(x=box.x + box.width)
    box = box or _bounds(element, place, place)
    return box._replace(width=1) if box else None


def _bounds(element: Any, start: int, end: int) -> Rect | None:
    value = ax.ask_about(element, HIServices.kAXBoundsForRangeParameterizedAttribute, start, end)
    if (box := ax.unpacked(value, HIServices.kAXValueTypeCGRect)) is None:
        return None
    (x, y), (width, height) = box
    sides = x, y, width, height
    return Rect(*map(round, sides)) if height > 0 and all(map(math.isfinite, sides)) else None
