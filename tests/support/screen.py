"""Foretype's windows as a screen reader finds them, so that tests can aim at a key by its name."""

import time
from contextlib import suppress
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, Properties, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from keyboard_app.desktop.protocol import Rect
from keyboard_app.profile.settings import Settings
from tests.support.commands import program
from tests.support.desktop import Desktop
from tests.support.waiting import DEADLINE_SECONDS

Place = tuple[str, str]
_ROOT = "org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root"
_SHOWING = 1 << 25
_SECOND_TAP_SECONDS = Settings.debounce_ms / 1000 + 0.03
_NAMES = {" ": "space", ",": "comma", ".": "full stop", "'": "apostrophe", "\n": "enter", "?": "question mark"}


class Foretype:
    def __init__(self, desktop: Desktop, *arguments: object, **options: Any) -> None:
        self.desktop = desktop
        self.process = desktop.start(program("foretype"), *arguments, **options)
        self._bus = open_dbus_connection(desktop.accessibility_bus)
        self._root = desktop.wait_for(self._find_application)
        self._places: dict[str, Place] = {}
        self._last_clicked = Rect(0, 0, 0, 0)
        desktop.wait_for(self.shown)
        desktop.settle()  # Its worker starts later than its windows.

    def shown(self) -> dict[str, Rect]:
        """Every named widget on screen, by its name in lower case."""
        found: dict[str, Rect] = {}
        waiting = self._children(self._root)
        while waiting:
            place = waiting.pop()
            with suppress(DBusErrorResponse):
                if area := self._area(place):
                    name = self._name(place)
                    found[name], self._places[name] = area, place
                    waiting += self._children(place)
        return found

    def look_afresh(self) -> None:
        self._places.clear()
        self.shown()

    def area(self, name: str) -> Rect | None:
        with suppress(DBusErrorResponse, KeyError):
            if self._name(self._places[name]) == name and (area := self._area(self._places[name])):
                return area
        return self.shown().get(name)

    def words(self) -> list[str]:
        names = sorted(name for name in self.shown() if name.startswith("suggestion "))
        return [word for name in names if (word := name.partition(": ")[2]) != "none"]

    def await_word(self, word: str = "") -> list[str]:
        """The words, once they include this one, or any, and have caught up with the keys."""

        def caught_up() -> list[str]:
            self.desktop.settle()
            words = self.words()
            return words if not word or word.lower() in words else []

        words = self.desktop.wait_for(caught_up)
        self.desktop.wait_until_idle()  # The worker takes their keys a moment after they show.
        return words

    def await_dialog(self) -> None:
        """One that has opened or grown is moved clear of the keys a moment later, and the keys may then give way."""
        self.desktop.wait_for(lambda: self.desktop.focused_pid() == self.process.pid)
        self.desktop.settle(0.5)

    def glance(self) -> list[str]:
        """The words as they are written, quickly. Their slots must have been seen once by `shown`."""
        slots = {name[:12]: place for name, place in self._places.items() if name.startswith("suggestion ")}
        return [self._written_name(slots[name]).partition(": ")[2] for name in sorted(slots)]

    def text_of(self, name: str, start: int = 0) -> str:
        if name not in self._places:
            self.centre(name)
        return self._call(self._places[name], "Text", "GetText", "ii", start, -1)

    def says(self, text: str) -> bool:
        return any(text.lower() in name for name in self.shown())

    def centre(self, name: str) -> tuple[int, int]:
        """Of a key, a button, or a suggestion written as "[word]". Waits for it to show and be laid out."""
        return self._centre_of(self._find(name))

    def click(self, *names: str, number: int = 1, seconds: float = 0) -> None:
        """A second click in one place comes after a pause, or it would be taken for a tremor."""
        for name in names:
            area, last = self._find(name), self._last_clicked
            across, down = area.x + area.width // 2 - last.x, area.y + area.height // 2 - last.y
            if 0 <= across <= last.width and 0 <= down <= last.height:
                time.sleep(_SECOND_TAP_SECONDS)
            self.desktop.hands.click(*self._centre_of(area), number, seconds)
            self._last_clicked = area
            self.desktop.wait_until_idle()

    def _find(self, name: str) -> Rect:
        def find() -> Rect | None:
            if name.startswith("[") and name.endswith("]"):
                self.desktop.settle()
                slots = (area for label, area in self.shown().items() if label.endswith(f": {name[1:-1].lower()}"))
                return next(slots, None)
            return self.area(_NAMES.get(name, name.lower()))

        def find_at_rest() -> Rect | None:
            area = find()
            self.desktop.wait_until_idle()
            return area if area and area == find() else None

        return self.desktop.wait_for(find_at_rest)  # type: ignore[return-value]

    def _centre_of(self, area: Rect) -> tuple[int, int]:
        x, y, width, height = area
        scale = float(self.desktop.variables.get("QT_SCALE_FACTOR", 1))
        return round((x + width // 2) * scale), round((y + height // 2) * scale)

    def _find_application(self) -> Place | None:
        with suppress(DBusErrorResponse):
            for place in self._children(_ROOT):
                if self._ask(message_bus.GetConnectionUnixProcessID(place[0])) == self.process.pid:
                    return place
        assert self.process.poll() is None, "Foretype has ended"
        return None

    def _area(self, place: Place) -> Rect | None:
        if not self._call(place, "Accessible", "GetState")[0] & _SHOWING:
            return None
        return Rect(*self._call(place, "Component", "GetExtents", "u", 0))

    def _name(self, place: Place) -> str:
        return self._written_name(place).lower()

    def _written_name(self, place: Place) -> str:
        accessible = DBusAddress(place[1], place[0], "org.a11y.atspi.Accessible")
        return self._ask(Properties(accessible).get("Name"))[1]

    def _children(self, place: Place) -> list[Place]:
        return [(name, path) for name, path in self._call(place, "Accessible", "GetChildren")]

    def _call(self, place: Place, interface: str, method: str, signature: str | None = None, *body: object) -> Any:
        address = DBusAddress(place[1], place[0], f"org.a11y.atspi.{interface}")
        return self._ask(new_method_call(address, method, signature, body))

    def _ask(self, message: Any) -> Any:
        return unwrap_msg(self._bus.send_and_get_reply(message, timeout=DEADLINE_SECONDS))[0]
