"""A row or a list of slots that keep their place and width while their words change."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QEnterEvent,
    QFocusEvent,
    QFont,
    QFontInfo,
    QFontMetrics,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from keyboard_app.editing.buffer import Buffer
from keyboard_app.editing.events import Accept, Offer

_PADDING = 8
_NUMBER_POINTS = 9
_SMALLEST_SCALE = 0.6
_LONGEST_SHOWN = 200


class SuggestionBar(QWidget):
    chosen = Signal(Accept)
    # The words have changed.
    replaced = Signal()
    # The pointer or a scan has come to this word.
    pointed = Signal(str)
    right_clicked = Signal(str)

    def __init__(self, *, numbered: bool = True, vertical: bool = False) -> None:
        super().__init__()
        self.setAccessibleName("Suggestions")
        self.offer = Offer((), Buffer())
        self.slots: list[Slot] = []
        self.still_holds: Callable[[Offer], bool] = lambda _: False
        self._numbered, self._vertical = numbered, vertical
        self._pressed_offer = self._newest = self.offer
        self._holders: set[object] = set()
        self._row = QVBoxLayout(self) if vertical else QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(3 if vertical else 8 if numbered else 5)

    def set_slot_count(self, count: int) -> None:
        while len(self.slots) > count:
            slot = self.slots.pop()
            self._row.removeWidget(slot)
            slot.hide()
            slot.deleteLater()
        while len(self.slots) < count:
            slot = Slot(len(self.slots), self._vertical)
            slot.hint = str(slot.index + 1) * self._numbered
            slot.pressed.connect(self._remember_offer)
            slot.clicked.connect(lambda _=False, slot=slot: self._choose_pressed(slot))
            slot.pointed.connect(self.pointed)
            slot.right_clicked.connect(self.right_clicked)
            self.slots.append(slot)
            self._row.addWidget(slot, 1)

    def set_text_height(self, pixels: int) -> None:
        """Makes the slots fill whatever height the bar is given."""
        for slot in self.slots:
            if slot.font().pixelSize() != pixels:
                font = slot.font()
                font.setPixelSize(pixels)
                slot.setFont(font)
                slot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def show_offer(self, offer: Offer) -> None:
        self._newest = offer
        if self._holders and self.still_holds(self.offer):
            return
        old, self.offer = self.offer, offer
        for slot in self.slots:
            slot.set_word(offer.words[slot.index] if slot.index < len(offer.words) else "")
        if offer.words != old.words:
            self.replaced.emit()

    def hold(self, holder: object, held: bool) -> None:
        """While a press, a dwell or a scan is on the words, they change only if they can no longer be taken."""
        (self._holders.add if held else self._holders.discard)(holder)
        if not self._holders and self._newest is not self.offer:
            self.show_offer(self._newest)

    def choose(self, index: int) -> None:
        self.chosen.emit(Accept(self.offer, index))

    def _remember_offer(self) -> None:
        self._pressed_offer = self.offer

    def _choose_pressed(self, slot: "Slot") -> None:
        # A slow click means the word that was there when the button went down.
        self.chosen.emit(Accept(self._pressed_offer, slot.index, space=not slot.shifted))


class Slot(QAbstractButton):
    """Paints its word itself: always as plain text, and with no effect on the layout."""

    pointed = Signal(str)
    right_clicked = Signal(str)

    def __init__(self, index: int, in_list: bool) -> None:
        super().__init__()
        self.index, self._in_list = index, in_list
        self.word = self._text = ""
        # The key that takes it.
        self.hint = ""
        self.shifted = False
        self.setAccessibleName(f"Suggestion {index + 1}: none")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the caret in the text.
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_word(self, word: str) -> None:
        if word != self.word:
            self.word = word
            self._text = " ".join(word[:_LONGEST_SHOWN].split())
            self.setAccessibleName(f"Suggestion {self.index + 1}: {word or 'none'}")
            self.update()

    def sizeHint(self) -> QSize:
        height = self.fontMetrics().height()
        return QSize(80, height + 12 if self._in_list else max(48, height + 36))

    def point(self) -> None:
        if self.word:
            self.pointed.emit(self.word)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.point()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.point()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.right_clicked.emit(self.word)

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
            area, align = self.rect().adjusted(_PADDING, 3, -_PADDING, -3), Qt.AlignmentFlag
            painter.setFont(QFont(self.font().family(), _NUMBER_POINTS))
            painter.setPen((palette.highlightedText() if down else palette.placeholderText()).color())
            corner = align.AlignVCenter | align.AlignRight if self._in_list else align.AlignTop | align.AlignLeft
            painter.drawText(area, corner, self.hint)
            if self._in_list:
                area.adjust(0, 0, -painter.fontMetrics().horizontalAdvance(self.hint) - _PADDING, 0)
            painter.setFont(self._font_that_fits(area.width()))
            painter.setPen((palette.highlightedText() if down else palette.text()).color())
            # The start of a long word is what the user has typed; its end tells it from the others.
            side = Qt.TextElideMode.ElideRight if " " in self._text else Qt.TextElideMode.ElideLeft
            text = painter.fontMetrics().elidedText(self._text, side, area.width())
            painter.drawText(area, align.AlignVCenter | align.AlignLeft if self._in_list else align.AlignCenter, text)

    def _font_that_fits(self, width: int) -> QFont:
        font = QFont(self.font())
        too_wide = (QFontMetrics(font).horizontalAdvance(self._text) + 1) / max(width, 1)
        if too_wide > 1:
            font.setPixelSize(max(int(QFontInfo(font).pixelSize() * max(0.97 / too_wide, _SMALLEST_SCALE)), 1))
        return font
