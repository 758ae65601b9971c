"""The small list of words beside the caret."""

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout

from keyboard_app.keys import parse_chord
from keyboard_app.profile.settings import Settings
from keyboard_app.ui.widgets.floating import FloatingWindow, kept_inside, screen_near
from keyboard_app.ui.widgets.learning_button import LearningButton
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar

_GAP = 6
_WIDEST_USUAL = "responsibilities  Ctrl+1 "


class WordList(FloatingWindow):
    """Its size never changes while it shows, so that it does not flicker."""

    dropped = Signal(QPoint)

    def __init__(self) -> None:
        super().__init__("Foretype suggestions")
        self.bar = SuggestionBar(vertical=True)
        self._handle = QLabel("✥  Drag to move", alignment=Qt.AlignmentFlag.AlignCenter, margin=4)
        self._handle.setCursor(Qt.CursorShape.SizeAllCursor)
        self._grabbed_at: QPoint | None = None
        self._place: tuple[int, ...] = ()
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(0)
        column.addWidget(self._handle)
        column.addWidget(self.bar)
        self.learning = LearningButton(Qt.FocusPolicy.NoFocus)
        column.addWidget(self.learning, alignment=Qt.AlignmentFlag.AlignRight)

    def use_settings(self, settings: Settings) -> None:
        font = QFont(self.font())
        font.setPointSize(max(round(settings.font_size * 0.85), 8))
        self.bar.set_slot_count(settings.suggestions)
        for slot in self.bar.slots:
            slot.setFont(font)
            slot.hint = (
                parse_chord(settings.accept_keys[slot.index]).label if slot.index < len(settings.accept_keys) else ""
            )
            slot.setAccessibleDescription(slot.hint)
        self.setFixedWidth(self.bar.slots[0].fontMetrics().horizontalAdvance(_WIDEST_USUAL))
        self._place = settings.list_place

    def show_at(self, caret: QRect | None) -> None:
        """Under the caret's line, or over it where there is no room. With no caret, where the user left it."""
        if self._grabbed_at is not None:
            return
        self._handle.setVisible(caret is None)
        self.adjustSize()
        if caret:
            area = screen_near(caret.center()).availableGeometry()
            fits_below = caret.bottom() + _GAP + self.height() <= area.bottom()
            corner = QPoint(caret.x(), caret.bottom() + _GAP if fits_below else caret.top() - _GAP - self.height())
        else:
            area = screen_near(QPoint(*self._place)).availableGeometry()
            corner = (
                QPoint(*self._place) if self._place else QPoint(area.right() - self.width() - 40, area.center().y())
            )
        self.move(kept_inside(QRect(corner, self.size()), area).topLeft())
        self.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed_at = event.position().toPoint() if self._handle.isVisible() else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed_at is not None:
            self.move(event.globalPosition().toPoint() - self._grabbed_at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed_at is not None:
            self._grabbed_at = None
            self.dropped.emit(self.pos())
