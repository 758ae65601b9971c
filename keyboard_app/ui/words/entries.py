"""A list shown a page at a time. Each entry's actions are buttons, so that a scan can reach them."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from keyboard_app.translation import tr
from keyboard_app.ui.widgets.buttons import button
from keyboard_app.ui.words.pager import ROWS, Pager

_LONGEST_SHOWN = 70


class Entries(QWidget):
    def __init__(self, actions: Mapping[str, Callable[[str], object]], when_empty: str) -> None:
        super().__init__()
        self.pager = Pager(ROWS, when_empty)
        self.pager.turned.connect(self._show_page)
        self._rows: list[tuple[QLabel, dict[str, QWidget]]] = []
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for place in range(ROWS):
            label, row = QLabel(textFormat=Qt.TextFormat.PlainText), QHBoxLayout()
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            label.setMinimumHeight(44)
            row.addWidget(label, 1)
            self._rows.append((label, {}))
            for name, run in actions.items():
                made = self._rows[-1][1][name] = button(name)
                made.clicked.connect(partial(self._act, run, place))
                row.addWidget(made)
            column.addLayout(row)
        column.addWidget(self.pager)

    def _show_page(self) -> None:
        shown = self.pager.page()
        for place, (label, buttons) in enumerate(self._rows):
            text = " ".join(shown[place][0].split()) if place < len(shown) else ""
            label.setText(text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…")
            for name, made in buttons.items():
                made.setAccessibleName(tr("{action}: {entry}", action=name, entry=shown[place][1]) if text else name)
                made.setVisible(bool(text))

    def _act(self, run: Callable[[str], object], place: int, _checked: bool = False) -> None:
        run(self.pager.page()[place][1])
