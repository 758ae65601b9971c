"""A row of slots that keep their place and width while their words change."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QWidget

from keyboard_app.editing.buffer import Buffer
from keyboard_app.editing.events import Accept, Offer

_PADDING = 8
_NUMBER_POINTS = 9
_SMALLEST_SCALE = 0.6


class SuggestionBar(QWidget):
    chosen = Signal(Accept)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.offer = Offer((), Buffer())
        self.slots: list[Slot] = []
        self._pressed_offer = self.offer
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(8)

    def set_slot_count(self, count: int) -> None:
        while len(self.slots) > count:
            slot = self.slots.pop()
            self._row.removeWidget(slot)
            slot.hide()
            slot.deleteLater()
        while len(self.slots) < count:
            slot = Slot(len(self.slots))
            slot.pressed.connect(self._remember_offer)
            slot.clicked.connect(lambda _=False, slot=slot: self._choose_pressed(slot))
            self.slots.append(slot)
            self._row.addWidget(slot, 1)

    def show_offer(self, offer: Offer) -> None:
        self.offer = offer
        for slot in self.slots:
            slot.set_word(offer.words[slot.index] if slot.index < len(offer.words) else "")

    def choose(self, index: int) -> None:
        self.chosen.emit(Accept(self.offer, index))

    def _remember_offer(self) -> None:
        self._pressed_offer = self.offer

    def _choose_pressed(self, slot: "Slot") -> None:
        # A slow click means the word that was there when the button went down.
        self.chosen.emit(Accept(self._pressed_offer, slot.index, space=not slot.shifted))


class Slot(QAbstractButton):
    """Paints its word itself: always as plain text, and with no effect on the layout."""

    def __init__(self, index: int) -> None:
        super().__init__()
        self.index = index
        self.word = ""
        self.shifted = False
        self.setAccessibleName(f"Suggestion {index + 1}: none")
        self.setAccessibleDescription(f"Control+{index + 1}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the caret in the text.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_word(self, word: str) -> None:
        if word != self.word:
            self.word = word
            self.setAccessibleName(f"Suggestion {self.index + 1}: {word or 'none'}")
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(80, max(48, self.fontMetrics().height() + 36))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        super().mouseReleaseEvent(event)
        self.shifted = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = self.palette()
        down = self.isDown() and bool(self.word)
        lit = self.hasFocus() or (self.underMouse() and bool(self.word))
        first = self.index == 0 and bool(self.word)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill = palette.alternateBase() if first or lit else palette.base()
            painter.setBrush(palette.highlight() if down else fill if self.word else palette.window())
            painter.setPen(QPen(palette.highlight() if lit or first else palette.mid(), 2 if lit else 1))
            inset = 1 if lit else 0.5
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 9, 9)
            if not self.word:
                return
            area = self.rect().adjusted(_PADDING, 3, -_PADDING, -3)
            painter.setFont(self._font_that_fits(area.width()))
            painter.setPen((palette.highlightedText() if down else palette.text()).color())
            # The start of a long word is what the user has typed; its end tells it from the others.
            text = painter.fontMetrics().elidedText(self.word, Qt.TextElideMode.ElideLeft, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
            painter.setFont(QFont(self.font().family(), _NUMBER_POINTS))
            painter.setPen((palette.highlightedText() if down else palette.placeholderText()).color())
            painter.drawText(area, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft, str(self.index + 1))

    def _font_that_fits(self, width: int) -> QFont:
        font = QFont(self.font())
        smallest = font.pointSize() * _SMALLEST_SCALE
        while font.pointSize() > smallest and QFontMetrics(font).horizontalAdvance(self.word) >= width:
            font.setPointSize(font.pointSize() - 1)
        return font
