"""The desktop worker and the follower, on Qt's thread. The keyboard and the assistant share one."""

import os

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from keyboard_app.desktop.link import Link
from keyboard_app.desktop.protocol import Abilities, Capture, Clicked, Event, Pressed, Problem, Ready, Rect
from keyboard_app.editing.consent import OURSELVES
from keyboard_app.editing.follower import Follower
from keyboard_app.editing.session import Session
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.voice import Voice
from keyboard_app.ui.widgets.floating import FloatingWindow, from_desktop


class Inbox(QObject):
    """Starts the worker, which can get ready while the model loads. Its events wait in Qt's queue."""

    arrived = Signal(object)
    _posted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._posted.connect(self.arrived, Qt.ConnectionType.QueuedConnection)
        self.link = Link(self._posted.emit)


class OtherApplications(QObject):
    # Each event of the desktop, once the follower has had it.
    happened = Signal(object)
    offered = Signal()
    failed = Signal(str)

    def __init__(self, inbox: Inbox, preferences: Preferences) -> None:
        super().__init__()
        self.link, self._inbox, self._preferences = inbox.link, inbox, preferences
        self.abilities: Abilities | None = None
        self._captures: dict[object, list[Capture]] = {}
        self._learning = preferences.settings.learning
        self._wanting: set[object] = set()
        timer = QTimer(self, singleShot=True)
        self.follower = Follower(Session(preferences.predictor), self.link, timer.start, self.offered.emit)
        timer.timeout.connect(self.follower.ask)
        self.voice = Voice(preferences, self.follower.session)
        self.follower.learn = self._learn
        preferences.memory.edited.connect(self.follower.refresh)
        preferences.memory.erased.connect(self.follower.runs.drop)
        inbox.arrived.connect(self._handle)
        preferences.changed.connect(self._use_settings)
        self._use_settings()

    def capture(self, owner: object, captures: list[Capture]) -> None:
        self._captures[owner] = captures
        if self.abilities and self.abilities.captures_keys:
            self.link.capture([capture for owned in self._captures.values() for capture in owned])

    def want_suggestions(self, owner: object, wanted: bool) -> None:
        (self._wanting.add if wanted else self._wanting.discard)(owner)
        self.follower.want(bool(self._wanting))

    def _handle(self, event: Event) -> None:
        try:
            self.follower.handle(event)
            if isinstance(event, Ready):
                self.abilities = event.abilities
            elif isinstance(event, Problem):
                self.failed.emit(event.message)
            elif isinstance(event, Clicked):
                if _is_on_our_keys(point_of(event.x, event.y)):
                    return
                self.follower.forget()
            self.happened.emit(event)
        finally:
            if isinstance(event, Pressed):
                self.link.resume()

    def _learn(self, text: str, before: str) -> None:
        # Our own windows learn by themselves, or hold lists of words and not writing.
        if self._learning and self.follower.field.application != OURSELVES and self.follower.field.pid != os.getpid():
            self._preferences.memory.learn(text, before)

    def _use_settings(self) -> None:
        if self._learning != self._preferences.settings.learning:
            self._learning = self._preferences.settings.learning
            self.follower.runs.drop()
        self._preferences.configure(self.follower.session)
        self.follower.trust(self._preferences.settings.safe_in)
        self.follower.refresh()


def point_of(x: int, y: int) -> QPoint:
    return from_desktop(Rect(x, y, 1, 1)).topLeft()


def _is_on_our_keys(point: QPoint) -> bool:
    ours = (window for window in QApplication.topLevelWidgets() if isinstance(window, FloatingWindow))
    return any(window.isVisible() and window.geometry().contains(point) for window in ours)
