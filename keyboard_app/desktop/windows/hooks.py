"""The low-level keyboard and mouse hooks, through pynput.

Only its raw filter is used: its own events know nothing of Caps Lock, AltGr or dead keys, and cannot be swallowed.
"""

import logging
import threading
from collections.abc import Callable
from typing import Any

from pynput import keyboard, mouse

from keyboard_app.desktop.windows.codes import BUTTON_CODES, Key

_LLKHF_EXTENDED = 0x01
_KEY_DOWN_MESSAGES = (0x100, 0x104)
# The message for a press and the number of the extra button. The message for a release is the next one.
_PRESSES = {
    (0x201, 0): "mouse_left",
    (0x204, 0): "mouse_right",
    (0x207, 0): "mouse_middle",
    (0x20B, 1): "mouse_back",
    (0x20B, 2): "mouse_forward",
}
_BUTTONS = {
    (message + (not down), extra): Key(BUTTON_CODES[name], down)
    for (message, extra), name in _PRESSES.items()
    for down in (True, False)
}

# pynput would print a failure's message, which might quote typed text.
logging.getLogger("pynput").addHandler(logging.NullHandler())


class Hook:
    """`swallows` gets each message with its data."""

    def __init__(self, kind: Any, swallows: Callable[[int, Any], bool]) -> None:
        self.was_called = False
        self._kind, self._swallows = kind, swallows
        self._start()

    def renew(self) -> None:
        self.remove()
        self._start()

    def remove(self) -> None:
        self._listener.stop()

    def _start(self) -> None:
        def event_filter(message: int, data: Any) -> bool:
            self.was_called = True
            if listener is self._listener and self._swallows(message, data):
                listener.suppress_event()
            return False

        self._listener = listener = self._kind(win32_event_filter=event_filter)
        listener.start()
        listener.wait()
        # A listener that fails stops in silence. Joining it raises the failure, and the worker is then started afresh.
        threading.Thread(target=listener.join, daemon=True).start()


def hook_keys(swallows: Callable[[Key, int], bool]) -> Hook:
    """`swallows` gets the key and its tag."""

    def decide(message: int, data: Any) -> bool:
        key = Key(data.vkCode, message in _KEY_DOWN_MESSAGES, data.scanCode, bool(data.flags & _LLKHF_EXTENDED))
        return swallows(key, data.dwExtraInfo or 0)

    return Hook(keyboard.Listener, decide)


def hook_buttons(swallows: Callable[[Key, int, int, int], bool]) -> Hook:
    """`swallows` gets the button, its tag and the place."""

    def decide(message: int, data: Any) -> bool:
        button = _BUTTONS.get((message, data.mouseData >> 16))
        return button is not None and swallows(button, data.dwExtraInfo or 0, data.pt.x, data.pt.y)

    return Hook(mouse.Listener, decide)
