"""Many short things to choose among, a page at a time, with a search."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from keyboard_app.translation import tr, tr_count
from keyboard_app.ui.widgets.buttons import button
from keyboard_app.ui.words.pager import ROWS, Entry, Pager

_PADDING = 40


class Choices(QWidget):
    """`meaning` is what choosing one says, for a screen reader. `crosses_out` shows it as a refusal."""

    def __init__(self, meaning: str, hint: str, columns: int, *, crosses_out: bool = False) -> None:
        super().__init__()
        self.chosen: set[str] = set()
        self._meaning, self._crosses_out = meaning, crosses_out
        self._entries: Sequence[Entry] = ()
        self._search = QLineEdit(placeholderText=hint)
        self._search.setAccessibleName(hint)
        self._search.setMinimumHeight(40)
        self._search.textChanged.connect(self._filter)
        self._pager = Pager(ROWS * columns, tr("Nothing matches."))
        self._pager.turned.connect(self._show_page)
        self._buttons = [button("", "") for _ in range(ROWS * columns)]
        column, grid = QVBoxLayout(self), QGridLayout()
        column.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        for place, made in enumerate(self._buttons):
            made.setCheckable(True)
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            policy.setRetainSizeWhenHidden(True)
            made.setSizePolicy(policy)
            made.clicked.connect(partial(self._choose, place))
            grid.addWidget(made, *divmod(place, columns))
        self._tally, top = QLabel(), QHBoxLayout()
        top.addWidget(self._search, 1)
        top.addWidget(self._tally)
        column.addLayout(top)
        column.addLayout(grid)
        column.addWidget(self._pager)
        self.setFocusProxy(self._search)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._filter()

    def toggle(self, value: str) -> None:
        self.chosen ^= {value}
        self._show_page()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_page()

    def _filter(self) -> None:
        wanted = self._search.text().strip().casefold()
        self._pager.show_entries([entry for entry in self._entries if wanted in entry[1].casefold()], from_start=True)

    def _show_page(self) -> None:
        page = self._pager.page()
        chosen = tr_count("{count:,} chosen", "{count:,} chosen", len(self.chosen))
        left_out = tr_count("{count:,} left out", "{count:,} left out", len(self.chosen))
        self._tally.setText(left_out if self._crosses_out else chosen)
        for made in self._buttons[len(page) :]:
            made.hide()
        for made, (text, value) in zip(self._buttons, page, strict=False):
            font = made.font()
            font.setStrikeOut(self._crosses_out and value in self.chosen)
            made.setFont(font)
            shown = made.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, made.width() - _PADDING)
            made.setText(shown.replace("&", "&&"))
            made.setAccessibleName(f"{self._meaning}: {value}")
            made.setChecked(value in self.chosen)
            made.show()

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.toggle(self._pager.page()[place][1])
