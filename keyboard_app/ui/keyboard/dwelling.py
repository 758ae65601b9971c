"""Dwell: watches the pointer, and chooses keys, our dialogs' buttons, or spots of the desktop."""

import time
from collections.abc import Callable, Hashable

from PySide6.QtCore import QObject, QPoint, QRect, QTimer
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QWidget

from keyboard_app.access.controls import BUTTON_PRESSES
from keyboard_app.access.dwell import Dwell, Spots
from keyboard_app.access.keyboard import repeats
from keyboard_app.access.layout import FIRST_LAYER, Command
from keyboard_app.ui.keyboard.board import Board, area_of
from keyboard_app.ui.keyboard.highlight import Highlight, Ring
from keyboard_app.ui.keyboard.key_button import KeyButton
from keyboard_app.ui.keyboard.targets import choose_soon, is_target
from keyboard_app.ui.widgets.suggestion_bar import Slot

# The pointer is polled, because an open menu keeps its events and some gaze trackers send none.
_BUSY_MS, _IDLE_MS = 25, 250
# What can be chosen during a rest.
_AWAKE = Command("rest"), Command("show")


class Dwelling(QObject):
    def __init__(self, board: Board, mouse: Callable[[str, bool], None]) -> None:
        super().__init__(board)
        self._board, self._mouse = board, mouse
        self._dwell, self._spots = Dwell(1), Spots()
        self._highlight = Highlight()
        self._ring: Ring | None = None
        self._next_click = ""
        # The key that was last chosen. Whatever takes its place must not be chosen until the pointer has left.
        self._chosen = QRect()
        self._resting_at: QPoint | None = None
        self._has_shown = False
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        board.commanded.connect(self._command)
        board.bar.replaced.connect(self._word_changed)
        board.preferences.changed.connect(self.use_settings)
        self.use_settings()

    def use_settings(self) -> None:
        settings = self._board.preferences.settings
        self._dwell.seconds = settings.dwell_ms / 1000
        if settings.access == "dwell":
            self._timer.start(_BUSY_MS)
        elif self._timer.isActive():
            self.stop()

    def wake(self) -> None:
        if self._timer.isActive() and self._timer.interval() != _BUSY_MS:
            self._timer.start(_BUSY_MS)

    def stop(self) -> None:
        self._timer.stop()
        self._board.lit -= {"rest", "keep_clicking"}
        self._arm("")
        self._show(None, None, 0)

    def _look(self) -> None:
        point, now = QCursor.pos(), time.monotonic()
        if point == self._resting_at:
            return
        if not self._has_shown and self._board.isVisible():
            self._has_shown = True
            if key := self._board.target_at(point):  # It has appeared under the pointer, and was not aimed at.
                self._spend(key, now)
        button, target = self._target_at(point)
        may_repeat = (
            self._board.preferences.settings.key_repeat and isinstance(button, KeyButton) and repeats(button.key)
        )
        chosen = self._dwell.update(target, now, repeats=may_repeat)
        progress = self._dwell.progress(target)
        self._show(button, point if target and not button else None, progress)
        if chosen and button:
            self._spend(button, now)
            choose_soon(button)
        elif chosen:
            self._click()
        is_idle = not progress and not may_repeat and self._dwell.is_still(now)
        self._resting_at = point if is_idle else None
        if self._timer.interval() != (interval := _IDLE_MS if is_idle else _BUSY_MS):
            self._timer.start(interval)

    def _spend(self, target: QWidget, now: float) -> None:
        self._chosen = area_of(target)
        self._dwell.spend(self._chosen.getRect(), now)

    def _target_at(self, point: QPoint) -> tuple[QWidget | None, Hashable | None]:
        board = self._board
        under = QApplication.widgetAt(point)
        # On Wayland the pointer seems to stay where it left our windows.
        if board.floating and not board.can_click and not (under and under.window().underMouse()):
            return None, None
        button: QWidget | None = board.target_at(point) if under and under.window() is board.window() else None
        if under and not button:  # What lies under the pointer in a text area is its child.
            button = next((widget for widget in (under, under.parentWidget()) if widget and is_target(widget)), None)
        if "rest" in board.lit and not (isinstance(button, KeyButton) and button.key.does in _AWAKE):
            return None, None
        if button:
            return button, (self._chosen if self._chosen.contains(point) else area_of(button)).getRect()
        clicks = self._next_click or "keep_clicking" in board.lit
        is_outside = not area_of(board).contains(point)
        return None, self._spots.spot(point.x(), point.y()) if clicks and is_outside else None

    def _show(self, button: QWidget | None, spot: QPoint | None, progress: float) -> None:
        self._board.bar.hold(self, isinstance(button, Slot) and progress > 0)
        if button and progress:
            self._highlight.show([button], progress=progress)
        else:
            self._highlight.hide()
        if spot and progress > 0.2:  # Not while the pointer is only passing.
            self._ring = self._ring or Ring()
            self._ring.progress = progress
            self._ring.move(spot - self._ring.rect().center())
            self._ring.show()
            self._ring.update()
        elif self._ring:
            self._ring.hide()

    def _click(self) -> None:
        name, self._next_click = self._next_click or "click", ""
        for button, down in BUTTON_PRESSES[name]:
            self._mouse(button, down)
        self._arm("drop" if name == "drag" else "")

    def _command(self, name: str) -> None:
        if not self._timer.isActive():
            return
        if name in ("rest", "keep_clicking"):
            self._board.lit ^= {name}
            self._arm("")
        elif name in BUTTON_PRESSES:
            self._arm("" if name == self._next_click else name)
        if name in BUTTON_PRESSES or name == "keep_clicking":
            self._board.open_layer(FIRST_LAYER)

    def _arm(self, name: str) -> None:
        if self._next_click == "drop":
            self._mouse("mouse_left", False)
        self._next_click = name
        lit = self._board.lit = self._board.lit - BUTTON_PRESSES.keys() | {name}
        advice = f"Rest the pointer where you want to {name.replace('_', ' ')}." if name else ""
        self._board.banner.say("dwell", "Resting. Choose Rest again to go on." if "rest" in lit else advice)

    def _word_changed(self) -> None:
        if self._timer.isActive() and isinstance(self._board.target_at(QCursor.pos()), Slot):
            self._dwell.start_again()
