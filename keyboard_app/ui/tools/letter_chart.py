"""A column chart of probability by letter."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from keyboard_app.language.scripts import script_of
from keyboard_app.translation import tr

_MOST_COLUMNS = 34
_LINES = 4
_NEGLIGIBLE = 0.001  # A corpus has a few words in every script.


class LetterChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shares: dict[str, float] = {}
        self._top = 1.0
        self.setAccessibleName(tr("Probability by letter"))
        self.setMinimumHeight(170)

    def show_shares(self, shares: Mapping[str, float], top: float) -> None:
        """`top` is the share at the top of the axis, so that charts side by side can be compared."""
        likeliest = sorted(shares, key=lambda letter: -shares[letter])
        likeliest = [
            letter
            for letter in likeliest
            if shares[letter] > _NEGLIGIBLE or script_of(letter) == script_of(likeliest[0])
        ][:_MOST_COLUMNS]
        self.shares = {letter: shares[letter] for letter in sorted(likeliest)}
        self._top = top
        self.setAccessibleDescription(", ".join(f"{letter} {shares[letter]:.0%}" for letter in likeliest[:8]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, line = self.palette(), self.fontMetrics().height()
        margin = self.fontMetrics().horizontalAdvance("100%") + 6
        plot = QRectF(self.rect()).adjusted(margin, line / 2, -2, -line - 4)
        with QPainter(self) as painter:
            for step in range(_LINES + 1):
                y = round(plot.bottom() - plot.height() * step / _LINES)
                painter.setPen(palette.mid().color())
                painter.drawLine(round(plot.left()), y, round(plot.right()), y)
                painter.setPen(palette.placeholderText().color())
                label = QRectF(0, y - line / 2, margin - 6, line)
                painter.drawText(label, Qt.AlignmentFlag.AlignRight, f"{self._top * step / _LINES:.0%}")
            painter.setPen(palette.text().color())
            width = plot.width() / max(len(self.shares), 12)
            widest = max(map(self.fontMetrics().horizontalAdvance, self.shares), default=0)
            if widest > 1.1 * width > 0:
                font = self.font()
                font.setPixelSize(max(round(self.fontInfo().pixelSize() * 1.1 * width / widest), 8))
                painter.setFont(font)
            for place, (letter, share) in enumerate(self.shares.items()):
                left, height = plot.left() + place * width, plot.height() * share / self._top
                painter.fillRect(QRectF(left + 1, plot.bottom() - height, width - 2, height), palette.highlight())
                label = QRectF(left - 4, plot.bottom() + 3, width + 8, line)
                painter.drawText(label, Qt.AlignmentFlag.AlignCenter, letter)
