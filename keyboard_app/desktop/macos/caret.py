"""Finds the caret's place. Applications give wrong places as readily as right ones, so each is checked."""

from collections.abc import Iterator
from typing import Any

import HIServices

from keyboard_app.desktop.macos import ax, markers
from keyboard_app.desktop.macos.places import area_of, rect_of
from keyboard_app.desktop.protocol import Rect

# A box that is wider than this many times its height is a line, or several, and not one character.
_WIDEST_CHARACTER = 2
# In points. A field up to this height is a line or two of text.
_LOW_FIELD = 60


def find_caret(element: Any, selection: markers.Span | None, place: int | None, starts_line: bool) -> Rect | None:
    area = area_of(element)
    frame = area if area and area.height > 0 else None
    for box in _guesses(element, selection, place, starts_line):
        if box and (frame is None or _is_near(box, frame)):
            return box._replace(width=1)
    # Chromium measures an editor's characters only for a screen reader. A low field's edge is near enough.
    has_caret = selection is not None or place is not None
    return frame._replace(width=1) if has_caret and frame and frame.height <= _LOW_FIELD else None


def _guesses(
    element: Any, selection: markers.Span | None, place: int | None, starts_line: bool
) -> Iterator[Rect | None]:
    """Many applications give no bounds, or wrong ones, for an empty range, so a character beside it is tried first."""
    if selection:
        yield _character(markers.caret_bounds(element, selection))
    if place is None:
        return
    if starts_line:
        yield _between(element, place, place + 1)
    elif box := _between(element, place - 1, place):
        yield box._replace(x=box.x + box.width)
    yield _between(element, place, place)


def _between(element: Any, start: int, end: int) -> Rect | None:
    return _character(ax.ask_about(element, HIServices.kAXBoundsForRangeParameterizedAttribute, start, end))


def _character(bounds: Any) -> Rect | None:
    corner, size = ax.unpacked(bounds, HIServices.kAXValueTypeCGRect) or (None, None)
    box = rect_of(corner, size)
    return box if box and box.height > 0 and box.width <= _WIDEST_CHARACTER * box.height else None


def _is_near(box: Rect, frame: Rect) -> bool:
    """Within a line's height, since a caret may overhang its field."""
    slack = box.height
    return -slack <= box.x - frame.x <= frame.width + slack and -slack <= box.y - frame.y <= frame.height
