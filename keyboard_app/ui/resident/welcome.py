"""The first run's few questions. Not knowing how this person types, it answers to every way at once."""

import sys
import time
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from keyboard_app.access.dwell import Dwell
from keyboard_app.app.core import Core
from keyboard_app.desktop.backends import set_start_at_login
from keyboard_app.errors import ForetypeError
from keyboard_app.translation import tr
from keyboard_app.ui.keyboard.board import area_of
from keyboard_app.ui.keyboard.highlight import Highlight
from keyboard_app.ui.widgets.qt_keys import names_of

_STEP_MS, _LOOK_MS = 2000, 40
_DWELL_SECONDS, _DEBOUNCE_SECONDS = 2.0, 0.5
# How far the pointer must move before the answer that has appeared under it counts as aimed at.
_AIMED_PIXELS = 60
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Backtab: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_STEPS[Qt.Key.Key_Tab] = 1
_STYLE = "QLabel {{ font-size: {}px; }} QPushButton {{ font-size: {}px; padding: 0; }} #question {{ font-size: {}px; }}"
_DWELL = "keyboard", "dwell"
# The name and the explanation of each mode and access method.
_WAYS = {
    ("assist", "pointer"): (tr("Keyboard"), tr("Words at the caret")),
    ("keyboard", "pointer"): (tr("Mouse or touch"), tr("On-screen keys")),
    _DWELL: (tr("Dwell"), tr("Gaze or head pointer")),
    ("keyboard", "scan"): (tr("Switch"), tr("Scanning keys")),
}
_HOW = tr("Click or tap an answer, rest the pointer on it, or press your switch or any key while it is outlined.")
_HOW_TO_DWELL = tr("Rest the pointer on an answer until the ring closes. If no ring shows, look away and back.")
_SHARE = tr("May Foretype turn on the desktop's accessibility setting?")
_WHY_SHARE = tr(
    "It can then read the text that you are editing in a browser, and recognise passwords there. "
    "A browser that is open now must be restarted."
)


class Welcome(QWidget):
    finished = Signal()

    def __init__(self, core: Core) -> None:
        super().__init__()
        self.setWindowTitle(tr("Welcome to Foretype"))
        self._core = core
        self._mode = self._access = self._switch = ""
        self._buttons: list[QPushButton] = []
        self._current, self._pressed_at = 0, 0.0
        # Until the pointer moves, a click may be a switch.
        self._parked_at = QCursor.pos()
        self._asked_at: QPoint | None = None
        self._by_timed_press = False
        self._dwell = Dwell(_DWELL_SECONDS)
        self._outline, self._progress = Highlight(), Highlight()
        self._question = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self._question.setObjectName("question")
        self._advice = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self._row, column = QHBoxLayout(), QVBoxLayout(self)
        screen = self.screen().geometry()
        # All sizes follow from this, so that the answers fit a small screen at a large scale.
        self._unit = min(screen.height() // 24, screen.width() // 42, 32)
        self.setStyleSheet(_STYLE.format(*(round(self._unit * share) for share in (0.7, 0.68, 1.2))))
        column.setContentsMargins(*[self._unit] * 4)
        column.setSpacing(self._unit)
        column.addStretch()
        column.addWidget(self._question)
        column.addLayout(self._row)
        column.addWidget(self._advice)
        column.addStretch()
        self._scan, self._watch = QTimer(self, interval=_STEP_MS), QTimer(self, interval=_LOOK_MS)
        self._scan.timeout.connect(partial(self._step, 1))
        self._watch.timeout.connect(self._look)
        self._watch.start()
        self.installEventFilter(self)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._ask_how()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Close:
            self._watch.stop()
            self._scan.stop()
            self.finished.emit()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() in _STEPS:
                self._scan.stop()  # Someone with arrow keys needs no scan.
                self._step(_STEPS[Qt.Key(event.key())])
            elif not event.isAutoRepeat():
                self._press(names_of(event)[0])
            return True
        elif kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick) and isinstance(event, QMouseEvent):
            is_pointing = event.globalPosition().toPoint() != self._parked_at
            if names_of(event) and not (is_pointing and event.button() == Qt.MouseButton.LeftButton):
                self._press(names_of(event)[0])
                return True
        return False

    def _ask_how(self) -> None:
        self._access = ""
        ways = {"\n\n".join(lines): partial(self._ask_start, *way) for way, lines in _WAYS.items()}
        self._ask(tr("Welcome to Foretype. How do you type?"), ways)

    def _ask_start(self, mode: str, access: str) -> None:
        """A second question, so that one slip cannot choose a way that the person cannot use."""
        self._mode, self._access = mode, access
        way, _ = _WAYS[mode, access]
        answers = {
            tr("Start now\nand at every login"): partial(self._start, True),
            tr("Start now"): partial(self._start, False),
        }
        self._ask(tr("You chose: {way}.", way=way), {**answers, tr("Go back"): self._ask_how})
        if self._by_timed_press and access != "scan":  # Perhaps a switch, pressed too soon and about to be again.
            self._current = len(answers)

    def _start(self, at_login: bool) -> None:
        if at_login:
            self._attempt(partial(set_start_at_login, self._mode, True))
        if sys.platform == "linux":
            from keyboard_app.desktop.linux.sharing import is_sharing, set_sharing

            if not is_sharing():
                share = partial(self._finish, partial(set_sharing, True))
                return self._ask(_SHARE, {tr("Yes"): share, tr("No"): self._finish}, _WHY_SHARE)
        self._finish()

    def _finish(self, last_step: Callable[[], None] = lambda: None) -> None:
        self._attempt(last_step)
        switch = {"switch": self._switch} if self._switch and self._access == "scan" else {}
        # Docked, it covers no field. These users could not drag it away from one.
        is_new = not self._core.settings.current.opens
        dock = {"keyboard_dock": "bottom"} if is_new and self._access != "pointer" else {}
        self._core.settings.change(opens=self._mode, access=self._access, **switch, **dock)
        self.close()

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
        except ForetypeError as error:
            self._core.failed.emit(str(error))

    def _ask(self, question: str, answers: Mapping[str, Callable[[], None]], reason: str = "") -> None:
        for button in self._buttons:
            self._row.removeWidget(button)
            button.hide()
            button.deleteLater()
        self._question.setText(question)
        dwells = self._access == "dwell" and not self._by_timed_press
        self._advice.setText(f"{reason}\n\n{_HOW_TO_DWELL if dwells else _HOW}".strip())
        self._buttons = [QPushButton(label) for label in answers]
        for button, run in zip(self._buttons, answers.values(), strict=True):
            button.setAccessibleName(" ".join(button.text().partition("\n\n")[0].split()))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setMinimumSize(self._unit, 7 * self._unit)
            button.clicked.connect(partial(lambda run, _=False: run(), run))
            button.installEventFilter(self)
            self._row.addWidget(button, 1)
            button.show()
        self._current, self._asked_at = 0, QCursor.pos()
        self._scan.start()

    def _step(self, direction: int) -> None:
        self._current = (self._current + direction) % len(self._buttons)

    def _press(self, switch: str) -> None:
        now, last = time.monotonic(), self._pressed_at
        self._pressed_at = now
        if now - last > _DEBOUNCE_SECONDS or not self._scan.isActive():
            self._switch, self._by_timed_press = switch, self._scan.isActive()
            self._buttons[self._current].click()
            self._by_timed_press = False

    def _look(self) -> None:
        self._outline.show([self._buttons[self._current]])
        point, now = QCursor.pos(), time.monotonic()
        if self._asked_at is not None and (point - self._asked_at).manhattanLength() > _AIMED_PIXELS:
            self._asked_at = None
        is_ours = self._asked_at is None and QApplication.topLevelAt(point) is self
        under = next((button for button in self._buttons if is_ours and area_of(button).contains(point)), None)
        # Someone with a mouse rests it anywhere while reading. Only those who dwell want the answer "Dwell".
        is_wanted = self._access == "dwell" if self._access else under is self._buttons[list(_WAYS).index(_DWELL)]
        target = under if is_wanted else None
        if self._dwell.update(target, now) and target:
            target.click()
        elif target and (progress := self._dwell.progress(target)):
            return self._progress.show([target], progress=progress)
        self._progress.hide()
