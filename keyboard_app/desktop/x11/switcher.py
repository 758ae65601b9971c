"""Alt+Tab opens the window manager's switcher, which takes the keyboard and closes when it sees Alt come up.

Openbox misses an Alt that comes up at once. Its switcher then swallows what is typed next, and the application
takes the lone Alt for a call to its menu bar.
"""

import time
from collections.abc import Callable, Sequence

from Xlib import X

from keyboard_app.desktop.x11.connection import NO_KEY
from keyboard_app.desktop.x11.modifiers import Modifiers
from keyboard_app.desktop.x11.windows import Windows
from keyboard_app.keys import CODE_PREFIX, Chord, Stroke

_NOTHING = Chord(f"{CODE_PREFIX}{NO_KEY}")
# Openbox takes the keyboard for the shortcut, lets go, and takes it again for the switcher.
_GRABS = 2
# Other window managers give no such sign, and with no other window to go to there is no sign of the end.
_SIGN_SECONDS = 0.4
_LONGEST_SECONDS = 2.0
_LOOK_SECONDS = 0.01


def await_switcher(modifiers: Modifiers) -> None:
    """Call it with Alt still down. It only looks at the waiting events, since it is in the middle of typing."""
    deadline = time.monotonic() + _SIGN_SECONDS
    while time.monotonic() < deadline:
        time.sleep(_LOOK_SECONDS)
        modifiers.read()
        if sum(event.type == X.FocusOut and event.mode == X.NotifyGrab for event in modifiers.events) >= _GRABS:
            return


def switch_windows(
    strokes: Sequence[Stroke],
    windows: Windows,
    press: Callable[[Sequence[Stroke]], None],
    idle: Callable[[float], None],
) -> None:
    """Returns once the other window has the focus. `idle(seconds)` deals with the X server's events."""
    before = windows.active
    press(strokes)
    started = taken_at = time.monotonic()
    while windows.active in (before, 0) and time.monotonic() - started < _LONGEST_SECONDS:
        idle(_LOOK_SECONDS)
        if windows.keyboard_is_taken:  # On a busy computer it may have missed the Alt even so. Any key tells it.
            taken_at = time.monotonic()
            press([_NOTHING])
            time.sleep(_LOOK_SECONDS)
        elif time.monotonic() - taken_at > _SIGN_SECONDS:
            return
