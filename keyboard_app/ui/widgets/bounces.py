"""A shaking hand, or a worn button, taps again straight after the tap that was meant."""

import time
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QInputEvent

from keyboard_app.app.live_settings import LiveSettings

# In pixels. A bounce at the edge of a key may land this far into the next.
_STRAY = 10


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
        # When the last tap that counted was lifted, or the last bounce after it came down.
        self._last: _Moment | None = None

    def is_bounce(self, point: QPoint, press: QInputEvent | None) -> bool:
        """A tremor's every press puts off the next one that counts."""
        now, is_near = _moment(press), self._target.contains(point) or self._around.contains(point)
        bounces = bool(is_near and self._last and now.since(self._last) < self._settings.current.debounce_ms)
        self._last = now if bounces else None
        return bounces

    def note_tap(self, target: QRect, point: QPoint, lift: QInputEvent | None) -> None:
        """Call it once the tap has had its effect, however long that took."""
        self._target, self._around = target, QRect(point, point).adjusted(-_STRAY, -_STRAY, _STRAY, _STRAY)
        self._last = _moment(lift)


def _moment(event: QInputEvent | None) -> _Moment:
    return _Moment(1000 * time.monotonic(), event.timestamp() if event else None)
