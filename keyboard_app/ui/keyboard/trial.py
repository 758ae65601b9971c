"""A change to how the user chooses keys goes back by itself unless they confirm it, so none can lock them out."""

from typing import Any

from PySide6.QtCore import QObject, QTimer

from keyboard_app.profile.settings import Settings
from keyboard_app.ui.keyboard.board import Board

_LEAST_SECONDS = 20
_DEPENDS_ON = {
    "pointer": (),
    "dwell": ("dwell_ms",),
    "scan": ("switch", "scan_ms", "first_pause_ms", "debounce_ms"),
    "step": ("switch", "step_switch", "debounce_ms"),
}
# A slower scan is never harder, and someone who is struggling must not lose it again.
_SAFE_TO_RAISE = ("scan_ms", "first_pause_ms")


class Trial(QObject):
    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._board, self._preferences = board, board.preferences
        self._last = self._preferences.settings
        self._seconds_left = 0
        self._timer = QTimer(self, interval=1000)
        self._timer.timeout.connect(self._count_down)
        self._preferences.changed.connect(self._follow_settings)
        self._follow_settings()

    def _follow_settings(self) -> None:
        old, new = self._last, self._preferences.settings
        self._last = new
        has_ended = old.revert_to and not new.revert_to
        risky = {} if has_ended else _risky_changes(old, new)
        if risky or (new.revert_to and not self._timer.isActive()):
            # Time enough to miss the answer twice.
            self._seconds_left = _LEAST_SECONDS + (12 * new.scan_ms if new.access == "scan" else new.dwell_ms) // 1000
            self._timer.start()
        if risky.keys() - new.revert_to.keys():
            self._preferences.change(revert_to=risky | new.revert_to)
        elif not new.revert_to:
            self._timer.stop()
        self._show()

    def _count_down(self) -> None:
        self._seconds_left -= 1
        self._show() if self._seconds_left > 0 else self._revert()

    def _show(self) -> None:
        settings = self._preferences.settings
        text = f"{describe_access(settings)} Keep it? If not, it goes back in {self._seconds_left} s."
        answers = {"Keep": lambda: self._preferences.change(revert_to={}), "Go back": self._revert}
        self._board.banner.say("trial", text if settings.revert_to else "", answers)

    def _revert(self) -> None:
        self._preferences.change(**self._preferences.settings.revert_to, revert_to={})


def describe_access(settings: Settings) -> str:
    return {
        "pointer": "Keys are chosen by mouse or touch alone.",
        "dwell": f"Dwell takes {settings.dwell_ms / 1000:g} s.",
        "scan": f"The scan moves every {settings.scan_ms / 1000:g} s.",
        "step": "One switch steps and the other selects.",
    }[settings.access]


def _risky_changes(old: Settings, new: Settings) -> dict[str, Any]:
    """The old values of what has changed for the harder."""
    pairs = {name: (getattr(old, name), getattr(new, name)) for name in ("access", *_DEPENDS_ON[new.access])}
    return {
        name: was for name, (was, now) in pairs.items() if was != now and not (name in _SAFE_TO_RAISE and now > was)
    }
