"""Reads a widget's text and caret."""

from typing import NamedTuple

from keyboard_app.desktop.linux.atspi_bus import DEEPEST, Bus, Place
from keyboard_app.desktop.protocol import READ_AFTER, READ_BEFORE, Rect, Text

_EMBEDDED = "\ufffc"


class Position(NamedTuple):
    place: Place
    caret: int
    length: int


def position_in(bus: Bus, place: Place) -> Position:
    caret, length = (bus.property(place, "Text", name) for name in ("CaretOffset", "CharacterCount"))
    return Position(place, caret, length)


def find_caret(bus: Bus, place: Place) -> tuple[Place, int]:
    """A browser's rich editor shows each paragraph as one character, with the real caret inside it."""
    for _ in range(DEEPEST):
        caret = bus.property(place, "Text", "CaretOffset")
        if caret < 0:
            break
        at_end = caret >= bus.property(place, "Text", "CharacterCount")
        if at_end or bus.call(place, "Text", "GetText", "ii", caret, caret + 1) != _EMBEDDED:
            return place, caret
        link = bus.call(place, "Hypertext", "GetLink", "i", bus.call(place, "Hypertext", "GetLinkIndex", "i", caret))
        inner = tuple(bus.call(tuple(link), "Hyperlink", "GetObject", "i", 0))
        if "org.a11y.atspi.Text" not in bus.call(inner, "Accessible", "GetInterfaces"):
            return place, caret
        place = inner
    raise ValueError("no caret")


def text_around(bus: Bus, place: Place, caret: int) -> Text:
    start = end = caret
    if bus.call(place, "Text", "GetNSelections"):
        start, end = sorted(bus.reply(place, "Text", "GetSelection", "i", 0))
        if start < 0 or start == end:
            start = end = caret
    last = min(end + READ_AFTER, bus.property(place, "Text", "CharacterCount"))
    before = bus.call(place, "Text", "GetText", "ii", max(start - READ_BEFORE, 0), start) if start else ""
    after = bus.call(place, "Text", "GetText", "ii", end, last) if last > end else ""
    return Text(_plain(before), _plain(after), start != end)


def caret_rect(bus: Bus, place: Place, caret: int, text: Text | None) -> Rect | None:
    """Toolkits give no place for the end of the text, so the character before the caret stands in."""
    if caret and not (text and text.before.endswith("\n")):
        x, y, width, height = bus.reply(place, "Text", "GetCharacterExtents", "iu", caret - 1, 0)
        if height > 0:
            return Rect(x + width, y, 1, height)
    x, y, _, height = bus.reply(place, "Text", "GetCharacterExtents", "iu", caret, 0)
    return Rect(x, y, 1, height) if height > 0 else None


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\u2029", "\n").replace("\u2028", "\n")
