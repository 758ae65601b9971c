"""The small list of words beside the caret."""

from functools import partial

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QLabel, QVBoxLayout

from keyboard_app.app.assistant import Assistant
from keyboard_app.app.core import Core
from keyboard_app.app.other_applications import OtherApplications
from keyboard_app.keys import parse_chord
from keyboard_app.language.tokenizer import unfinished_word
from keyboard_app.translation import tr
from keyboard_app.ui.event_loop import follow_settings
from keyboard_app.ui.widgets.buttons import LearningButton
from keyboard_app.ui.widgets.floating import FloatingWindow, from_desktop, kept_inside, screen_near
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar
from keyboard_app.ui.widgets.word_menu import show_word_menu

_GAP = 6
_WIDEST_USUAL = "responsibilities  Ctrl+1 "


class WordList(FloatingWindow):
    """Its size never changes while it shows, so that it does not flicker."""

    def __init__(self, core: Core, others: OtherApplications) -> None:
        super().__init__(tr("Foretype suggestions"))
        self._settings, self._editor = core.settings, others.editor
        self._bar = SuggestionBar(self._editor, core.settings, spacing=3, vertical=True)
        self.assistant = Assistant(core, others, self._is_aimed_at)
        self._handle = QLabel("✥  " + tr("Drag to move"), alignment=Qt.AlignmentFlag.AlignCenter, margin=4)
        self._handle.setCursor(Qt.CursorShape.SizeAllCursor)
        self._grabbed_at: QPoint | None = None
        self._caret: QRect | None = None
        self._pointer_at_key = QPoint()
        learning = LearningButton(self._editor, Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 4, 4, 4)
        column.setSpacing(0)
        column.addWidget(self._handle)
        column.addWidget(self._bar)
        column.addWidget(learning, alignment=Qt.AlignmentFlag.AlignRight)
        learning.clicked.connect(lambda: self.assistant.switch_learning())
        self._bar.chosen.connect(lambda accept: self.assistant.accept(accept))
        self._bar.right_clicked.connect(partial(show_word_menu, core.words, self))
        self.assistant.typing_went_on.connect(self._note_pointer)
        self.assistant.list_changed.connect(self._follow_caret)
        follow_settings(self, core.settings, {"font_size", "suggestions", "accept_keys"}, self._use_settings)

    def _use_settings(self) -> None:
        settings = self._settings.current
        self.setStyleSheet(f"Slot {{ font-size: {max(round(settings.font_size * 0.85), 8)}pt; }}")
        keys = [parse_chord(key).label for key in settings.accept_keys] + [""] * settings.suggestions
        self._bar.set_slots(keys[: settings.suggestions])
        for slot, key in zip(self._bar.slots, keys, strict=False):
            slot.ensurePolished()
            slot.setAccessibleDescription(key)
        self.setFixedWidth(self._bar.slots[0].fontMetrics().horizontalAdvance(_WIDEST_USUAL))

    def _note_pointer(self) -> None:
        self._pointer_at_key = QCursor.pos()

    def _is_aimed_at(self) -> bool:
        """A pointer that merely lies where the list came up does not count."""
        return self.isVisible() and self.underMouse() and QCursor.pos() != self._pointer_at_key

    def _follow_caret(self) -> None:
        """Within a word the list stays put, so that the eye can find it again."""
        self._bar.set_blank(not self.assistant.shows_list)
        if not self.assistant.shows_list:
            return self.hide()
        caret, old = self._editor.caret_rect and from_desktop(self._editor.caret_rect), self._caret
        same_line = caret.y() == old.y() if caret and old else caret == old
        in_word = caret == old or unfinished_word(self._editor.session.buffer.before)
        if not (self.isVisible() and same_line and (in_word or self._is_aimed_at())):
            self._caret = caret
            self._show_at(caret)

    def _show_at(self, caret: QRect | None) -> None:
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
            place = self._settings.current.list_place
            area = screen_near(QPoint(*place)).availableGeometry()
            corner = QPoint(*place) if place else QPoint(area.right() - self.width() - 40, area.center().y())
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
            self._settings.change(list_place=(self.x(), self.y()))
