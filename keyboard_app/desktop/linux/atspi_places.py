"""Turns the places that a toolkit reports into the screen's pixels."""

from contextlib import suppress

from keyboard_app.desktop.linux.atspi_bus import FAILURES, Bus, Place
from keyboard_app.desktop.linux.atspi_widgets import active_window, root_pane
from keyboard_app.desktop.protocol import Rect

_TALLEST_MENU_BAR = 80


class Places:
    """A scaled toolkit gives its own units, and LibreOffice forgets that a menu bar has pushed its contents down."""

    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._measured: tuple[str, Rect] | None = None
        self._scale, self._drop = 1.0, 0

    def on_screen(self, caret: Rect, field: Place, window: Rect) -> Rect:
        """`window` is the real area of the field's window."""
        if self._measured != (field[0], window):
            self._scale, self._drop = 1.0, 0
            with suppress(*FAILURES):
                self._measure(field, window)
                self._measured = field[0], window
        x, y, width, height = (round(number * self._scale) for number in caret)
        return Rect(x, y + self._drop, width, height)

    def _measure(self, field: Place, window: Rect) -> None:
        if (frame := active_window(self._bus, field[0])) and (width := self._area(frame).width):
            self._scale = max(round(4 * window.width / width) / 4, 1)
        if pane := root_pane(self._bus, field):
            _, top, _, height = self._area(pane)
            gap = window.y + window.height - round((top + height) * self._scale)
            self._drop = gap if 0 < gap < _TALLEST_MENU_BAR * self._scale else 0

    def _area(self, place: Place) -> Rect:
        return Rect(*self._bus.call(place, "Component", "GetExtents", "u", 0))
