"""Replays what the typist did at a core desk through real windows, keys and clicks, on a private X server.

Keys do not wait for their result, so the revisions race them as they would a quick typist's.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import pairwise

from benchmarks.copying.core_desks import Step
from keyboard_app.access.layout import FIRST_LAYER, Types
from keyboard_app.access.layout_file import load_layout
from keyboard_app.profile.folder import profile_folder
from keyboard_app.profile.settings import SettingsFile
from tests.support.applications import Application, chromium, gtk_form, qt_form
from tests.support.desktop import Desktop
from tests.support.screen import Foretype

APPLICATIONS: dict[str, Callable[[Desktop], Application]] = {
    "gtk": gtk_form,
    "qt": qt_form,
    "chromium": lambda desktop: chromium(desktop, accessible=True),
}
# 120 words a minute.
_KEY_SECONDS = 0.1
_READING_SECONDS = 0.3
_PATIENCE_SECONDS = 5


class RealDesk(ABC):
    def __init__(self, desktop: Desktop, command: str) -> None:
        self.desktop, self.hands = desktop, desktop.hands
        SettingsFile(profile_folder()).change(
            neural_offered=True,
            learning=False,
            several_words=False,
            debounce_ms=0,
            keyboard_size="full",
            always_in=("qtform", "gtk.py", "chromium"),
        )
        self.foretype = Foretype(desktop, command)

    def replay(self, steps: Sequence[Step], line: str) -> str:
        """What has arrived, by the end or by the first pick that cannot be made."""
        self._clear()
        for step, following in pairwise(steps):  # The last is Enter.
            if step.action == "pick" and following.action != "undo":
                if not self._comes(lambda step=step: self._shows(step)):  # type: ignore[misc]
                    return f"{self.text()}<{' '.join(self.foretype.words())}>"
                time.sleep(_READING_SECONDS)
                self._pick(step.words.index(step.text))
            elif step.action not in ("pick", "undo"):
                self._press(step.text or step.action)
            time.sleep(_KEY_SECONDS)
        self._comes(lambda: self.text().rstrip(" ") == line)
        return self.text().rstrip(" ")

    @abstractmethod
    def text(self) -> str: ...

    def _shows(self, step: Step) -> bool:
        return self.text() == step.written and self.foretype.words() == [word.lower() for word in step.words]

    def _press(self, key: str) -> None:
        if key == "backspace":
            self.hands.press("BackSpace")
        else:
            self.hands.type(key, 0)

    def _pick(self, slot: int) -> None:
        self.hands.press("ctrl", str(slot + 1))

    def _clear(self) -> None:
        self.hands.press("ctrl", "a")
        self.hands.press("BackSpace")
        self.desktop.wait_for(lambda: not self.text())
        time.sleep(0.5)  # As between two messages.

    def _comes(self, condition: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not (is_true := condition()) and time.monotonic() < deadline:
            time.sleep(0.01)
        return is_true


class Window(RealDesk):
    def __init__(self, desktop: Desktop, _application: str) -> None:
        super().__init__(desktop, "write")

    def text(self) -> str:
        return self.foretype.text_of("your text")


class Elsewhere(RealDesk):
    command: str

    def __init__(self, desktop: Desktop, application: str) -> None:
        self._application = APPLICATIONS[application](desktop)
        super().__init__(desktop, self.command)

    def text(self) -> str:
        return self._application.text().replace("\xa0", " ")


class Assistant(Elsewhere):
    command = "assist"

    def __init__(self, desktop: Desktop, application: str) -> None:
        super().__init__(desktop, application)
        desktop.wait_for(lambda: self.hands.type("a ") or self.foretype.words(), pause=0.3)  # type: ignore[func-returns-value]


class Keyboard(Elsewhere):
    command = "keyboard"

    def __init__(self, desktop: Desktop, application: str) -> None:
        super().__init__(desktop, application)
        layout, _ = load_layout("qwerty", "full", profile_folder())
        # Each with the mouse button that types it: the right one gives a key's upper character.
        self._keys = {name: (self.foretype.centre(name), 1) for name in ("shift", "backspace")}
        for key in (key for row in layout[FIRST_LAYER] for key in row):
            if isinstance(key.does, Types):
                centre = self.foretype.centre(key.name)
                self._keys |= {key.does.shifted: (centre, 3), key.does.text: (centre, 1)}

    def _press(self, key: str) -> None:
        centre, button = self._keys[key]
        self.hands.click(*centre, button)

    def _pick(self, slot: int) -> None:
        self.foretype.click(next(name for name in self.foretype.shown() if name.startswith(f"suggestion {slot + 1}")))


REAL_DESKS: dict[str, Callable[[Desktop, str], RealDesk]] = {
    "window": Window,
    "keyboard": Keyboard,
    "assistant": Assistant,
}
