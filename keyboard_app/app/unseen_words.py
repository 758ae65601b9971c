"""The words that follow an accept cannot be taken until the user has had time to see them."""

from collections.abc import Callable

from keyboard_app.app.core import Core

# Nobody reads a word and answers it in less.
_GLANCE_MS = 200
_LONGEST_WAIT_MS = 3000


class UnseenWords:
    """The time counts from the reading that follows the accept, because a key that the desktop held back while
    the word was being typed reaches us before that reading, however long the typing took."""

    def __init__(self, core: Core, on_seen: Callable[[], None]) -> None:
        self.are_pending = False
        self._settings, self._on_seen = core.settings, on_seen
        self._timer = core.loop.timer(self._seen)
        self._awaited: int | None = None

    def await_reading(self, serial: int) -> None:
        self.are_pending, self._awaited = True, serial
        self._timer.start(_LONGEST_WAIT_MS)

    def note_reading(self, serial: int) -> None:
        if self._awaited is not None and serial >= self._awaited:
            self._awaited = None
            self._timer.start(max(_GLANCE_MS, self._settings.current.debounce_ms))

    def clear(self) -> None:
        self.are_pending, self._awaited = False, None
        self._timer.stop()

    def _seen(self) -> None:
        self.clear()
        self._on_seen()
