"""The compose box: write here, and Enter types it into the application that was in front. It keeps no draft."""

import os

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QLabel, QVBoxLayout, QWidget

from keyboard_app.desktop.protocol import Event, Field, Focused, Kind
from keyboard_app.ui.other_applications import OtherApplications
from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.settings.form import button
from keyboard_app.ui.widgets.floating import screen_near
from keyboard_app.ui.widgets.notice import Notice
from keyboard_app.ui.writing.pad import WritingPad
from keyboard_app.ui.writing.pad_help import PadHelp

# A window has the focus a little before its field does.
_SETTLE_MS = 150
_BLIND_WAIT_MS = 400
_GIVE_UP_MS = 3000
_NOT_TYPED = "Nothing was typed: the place you came from has gone. Click where it belongs, then press the hotkey."


class ComposeBox(QWidget):
    def __init__(self, preferences: Preferences, others: OtherApplications) -> None:
        super().__init__(None, Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle("Compose – Foretype")
        self._others = others
        self._origin = Field()
        self._sends = False
        self.pad, self.notice = WritingPad(preferences.predictor), Notice()
        self._help = PadHelp(preferences, self.pad)
        self.pad.box.installEventFilter(self)
        send = button("Type it", "Type it into the other application")
        send.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        send.clicked.connect(self._send)
        QShortcut(QKeySequence("Esc"), self, self.close)
        footer, column = QHBoxLayout(), QVBoxLayout(self)
        footer.setContentsMargins(14, 0, 14, 0)
        footer.addWidget(QLabel("Enter types it. Shift+Enter starts a line. Esc puts it aside."), 1)
        footer.addWidget(send)
        column.setContentsMargins(0, 8, 0, 10)
        column.addWidget(self.notice)
        column.addWidget(self.pad, 1)
        column.addLayout(footer)
        self.resize(720, 300)
        self._giving_up = QTimer(self, singleShot=True, interval=_GIVE_UP_MS)
        self._giving_up.timeout.connect(self._give_up)
        self._typing = QTimer(self, singleShot=True)
        self._typing.timeout.connect(self._type)
        others.happened.connect(self._handle)

    def open(self) -> None:
        field = self._others.follower.field
        if field.pid != os.getpid():
            self._origin = field
            self.pad.session.in_safe_field = self._others.follower.session.in_safe_field
        self.notice.hide()
        self.move(screen_near(QCursor.pos()).availableGeometry().center() - self.rect().center())
        self._come_forward()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Sends when Enter comes up: still down, it would repeat in the other application."""
        if event.type() not in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease) or not isinstance(event, QKeyEvent):
            return False
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            return False
        if event.type() == QEvent.Type.KeyPress:
            if not event.isAutoRepeat():
                self._sends = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            return self._sends or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self._sends and not event.isAutoRepeat():
            self._sends = False
            self._send()
        return False

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.pad.box.setFocus()
        self._others.link.activate(self.winId())

    def _send(self) -> None:
        self.hide()
        self._others.link.activate(self._origin.window)
        self._giving_up.start()
        if not (self._others.abilities and self._others.abilities.knows_focus):
            self._typing.start(_BLIND_WAIT_MS)
        else:
            self._handle(Focused(self._others.follower.field))

    def _handle(self, event: Event) -> None:
        if isinstance(event, Focused) and self._giving_up.isActive() and self._others.abilities:
            if event.field.window == self._origin.window:
                self._typing.start(_SETTLE_MS)
            elif self._others.abilities.knows_focus:
                self._typing.stop()

    def _type(self) -> None:
        if self._others.follower.field.kind is Kind.PASSWORD:
            return self._give_up()
        self._giving_up.stop()
        if text := self.pad.box.text():
            self._others.link.send([text])
            self._help.finish()
            self._others.follower.forget()
        self.pad.set_text("")

    def _give_up(self) -> None:
        self._giving_up.stop()
        self._typing.stop()
        self.notice.say(_NOT_TYPED)
        self._come_forward()
