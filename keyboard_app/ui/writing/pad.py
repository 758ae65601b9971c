"""The text box and the suggestion bar, joined by a session."""

from functools import partial

from cachetools import LRUCache
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from keyboard_app.editing.buffer import Edit
from keyboard_app.editing.events import Accept, CaretAt, Event, Typed
from keyboard_app.editing.savings import Savings
from keyboard_app.editing.session import Session
from keyboard_app.prediction.predictor import Predictor
from keyboard_app.profile.settings import SLOT_COUNTS, Settings
from keyboard_app.ui.widgets.qt_keys import top_row_digit
from keyboard_app.ui.widgets.suggestion_bar import SuggestionBar
from keyboard_app.ui.writing.text_box import TextBox

_STEPS_COUNTED = 5000


class WritingPad(QWidget):
    savings_changed = Signal(Savings)
    offered = Signal()
    text_set = Signal(str)
    privacy_changed = Signal(bool)

    def __init__(self, predictor: Predictor) -> None:
        super().__init__()
        self.session = Session(predictor)
        self.box = TextBox()
        self.bar = SuggestionBar()
        self.bar.still_holds = self.session.holds
        self.savings = Savings()
        # By depth of the undo stack, so that an undone word gives back what it saved.
        self._savings_at: LRUCache[int, Savings] = LRUCache(_STEPS_COUNTED)
        self._savings_at[0] = self.savings
        column = QVBoxLayout(self)
        column.setContentsMargins(14, 4, 14, 4)
        column.setSpacing(10)
        column.addWidget(self.box)
        column.addWidget(self.bar)

        self.box.typed.connect(lambda text: self.send(Typed(text)))
        self.box.erased.connect(lambda: self._count(Edit(delete=1)))
        self.box.moved.connect(self._follow_caret)
        self.box.document().undoCommandAdded.connect(lambda: self._set_savings(self.savings))
        self.box.tab_pressed.connect(self._tab)
        self.bar.chosen.connect(self._accept)
        for number in SLOT_COUNTS:
            QShortcut(QKeySequence(f"Ctrl+{number}"), self, partial(self.bar.choose, number - 1), autoRepeat=False)

    def use_settings(self, settings: Settings) -> None:
        font = QFont(self.font())
        font.setPointSize(settings.font_size)
        self.box.setFont(font)
        self.bar.set_slot_count(settings.suggestions)
        for slot in self.bar.slots:
            slot.setFont(font)
            slot.setAccessibleDescription(f"Control+{slot.index + 1}")
        self.session.slots = settings.suggestions
        self.bar.show_offer(self.session.offer())

    def set_text(self, text: str, caret: int | None = None) -> None:
        self.text_set.emit(text)
        self.box.set_text(text, caret)
        self._savings_at.clear()
        self._set_savings(Savings())
        self._follow_caret()

    def set_private(self, private: bool) -> None:
        if private != self.session.private:
            self.privacy_changed.emit(private)
        self.session.private = private
        self._follow_caret()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """On AZERTY the digits need Shift, so Ctrl with the bare key must do as well."""
        digit = top_row_digit(event)
        if digit and event.modifiers() == Qt.KeyboardModifier.ControlModifier and not event.isAutoRepeat():
            self.bar.choose(digit - 1)
        else:
            super().keyPressEvent(event)

    def _tab(self) -> None:
        if self.bar.offer.words:
            self.bar.choose(0)
        else:
            self.send(Typed("\t"))

    def _accept(self, accept: Accept) -> None:
        self.box.end_undo_step()
        self.send(accept)
        self.box.end_undo_step()
        self.box.setFocus()

    def _follow_caret(self) -> None:
        self.send(CaretAt(self.box.buffer()))
        self._set_savings(self._savings_at.get(self.box.document().availableUndoSteps(), self.savings))

    def send(self, event: Event) -> None:
        update = self.session.handle(event, self._apply)
        self.bar.show_offer(update.offer)
        self.offered.emit()

    def _apply(self, edit: Edit) -> None:
        self.box.apply(edit)
        self._count(edit)

    def _count(self, edit: Edit) -> None:
        self._set_savings(self.savings.after(edit))

    def _set_savings(self, savings: Savings) -> None:
        self.savings = self._savings_at[self.box.document().availableUndoSteps()] = savings
        self.savings_changed.emit(savings)
