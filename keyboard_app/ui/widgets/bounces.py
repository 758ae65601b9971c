"""A shaking hand, or a worn button, taps again straight after the tap that was meant."""

import time
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QInputEvent

from keyboard_app.app.live_settings import LiveSettings

# In pixels. A bounce at the edge of a key may land this far into the next.
_STRAY = 10
# The debounce time runs from the press, or a quick double letter would be lost. This share of it is left at the lift.
_SHARE_AFTER_LIFT = 2 / 3


class _Moment(NamedTuple):
    """In milliseconds: when we dealt with an event, and when the system says that it happened, if it does."""

    handled: float
    stamp: int | None

    def since(self, earlier: "_Moment") -> float:
        """A busy computer hands over at once two taps that were far apart, and both must count."""
        stamped = self.stamp - earlier.stamp if self.stamp and earlier.stamp else 0
        return max(stamped, self.handled - earlier.handled)


class Bounces:
    """Goes by the place and not by the key, since a tap may put another key or word under the finger."""

    def __init__(self, settings: LiveSettings) -> None:
        self._settings = settings
        self._target = self._around = QRect()
        # Of the last press, bounce or not, and of its lift if it counted.
        self._pressed: _Moment | None = None
        self._lifted: _Moment | None = None

    def is_bounce(self, point: QPoint, press: QInputEvent | None) -> bool:
        """A tremor's every press puts off the next one that counts."""
        now, is_near = _moment(press), self._target.contains(point) or self._around.contains(point)
        debounce = self._settings.current.debounce_ms
        waits = (self._pressed, debounce), (self._lifted, debounce * _SHARE_AFTER_LIFT)
        bounces = is_near and any(moment and now.since(moment) < wait for moment, wait in waits)
        self._pressed, self._lifted = now, None
        if not bounces:  # This press may yet come to nothing, and then the next is no bounce.
            self._target = self._around = QRect()
        return bounces

    def note_tap(self, target: QRect, point: QPoint, lift: QInputEvent | None) -> None:
        """Call it once the tap has had its effect, however long that took."""
        self._target, self._around = target, QRect(point, point).adjusted(-_STRAY, -_STRAY, _STRAY, _STRAY)
        self._lifted = _moment(lift)


def _moment(event: QInputEvent | None) -> _Moment:
    return _Moment(1000 * time.monotonic(), event.timestamp() if event else None)
