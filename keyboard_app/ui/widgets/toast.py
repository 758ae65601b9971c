"""A message that shows for a while over whatever is in front. Not every desktop has a tray to show one."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QCursor, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel

from keyboard_app.translation import tr
from keyboard_app.ui.widgets.floating import FloatingWindow, screen_near

_LEAST_MS, _MS_PER_CHARACTER = 1500, 70


class Toast(FloatingWindow):
    def __init__(self) -> None:
        super().__init__(tr("Foretype message"))
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.label)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)

    def say(self, message: str) -> None:
        area = screen_near(QCursor.pos()).availableGeometry()
        self.label.setText(message)
        self.label.setWordWrap(len(message) > 60)
        self.adjustSize()
        self.move(area.topRight() + QPoint(-self.width() - 16, 16))
        self.show()
        self._timer.start(_LEAST_MS + _MS_PER_CHARACTER * len(message))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
