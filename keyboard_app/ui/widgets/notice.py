"""A strip for messages that must be seen but must not interrupt typing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPalette
from PySide6.QtWidgets import QHBoxLayout, QLabel, QPushButton, QWidget

from keyboard_app.translation import tr


class Notice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.AlternateBase)
        self.setAutoFillBackground(True)
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        dismiss = QPushButton(tr("OK"))
        dismiss.setAccessibleName(tr("Dismiss the message"))
        dismiss.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        dismiss.clicked.connect(self.hide)
        row = QHBoxLayout(self)
        row.setContentsMargins(18, 8, 14, 8)
        row.addWidget(self.label, 1)
        self._action = QPushButton()
        self._action.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._action.clicked.connect(self._act)
        self._run: Callable[[], object] = self.hide
        row.addWidget(self._action)
        row.addWidget(dismiss)
        self._dismiss = dismiss
        self.hide()

    def say(self, message: str) -> None:
        self.offer(message, "", self.hide)

    def offer(self, message: str, action: str, run: Callable[[], object]) -> None:
        self._run = run
        self._action.setText(action)
        self._action.setVisible(bool(action))
        self._dismiss.setText(tr("Not now") if action else tr("OK"))
        self.label.setText(message)
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))

    def _act(self) -> None:
        self.hide()
        self._run()
