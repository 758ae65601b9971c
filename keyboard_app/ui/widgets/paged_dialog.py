"""A window of pages. Its tabs are buttons, so that a switch or a dwell can reach them."""

from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QButtonGroup, QDialog, QHBoxLayout, QStackedLayout, QVBoxLayout, QWidget

from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.settings.form import button

_TIGHT = "* { font-size: 8pt; } QPushButton, QPushButton#tab { padding: 3px 4px; min-width: 40px; }"
_TIGHT_HEIGHT = 28


class PagedDialog(QDialog):
    def __init__(self, title: str, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._tabs, self._pages, self._group = QHBoxLayout(), QStackedLayout(), QButtonGroup(self)
        column = QVBoxLayout(self)
        column.setContentsMargins(22, 14, 22, 14)
        column.setSpacing(14)
        column.addLayout(self._tabs)
        column.addLayout(self._pages)
        # In the first row, where a scan reaches it soonest and a keyboard at the bottom does not cover it.
        close = button("Close", "Close")
        close.clicked.connect(self.reject)
        self._tabs.setSpacing(6)
        self._tabs.addSpacing(18)
        self._tabs.addWidget(close)

    def add_page(self, name: str, page: QWidget) -> None:
        number, tab = self._pages.addWidget(page), button(name, f"{name} page")
        tab.setObjectName("tab")
        tab.setCheckable(True)
        tab.clicked.connect(partial(self._turn_to, page))
        self._group.addButton(tab)
        self._tabs.insertWidget(number, tab, 1)
        if number == 0:
            tab.click()

    def fit_screen(self) -> None:
        """A small screen at a large scale has room only for tight buttons, which are still large to the eye."""
        room = self.screen().geometry().size()
        if self.sizeHint().boundedTo(room) != self.sizeHint():
            self.setStyleSheet(_TIGHT)
            for child in self.findChildren(QWidget):
                child.setMinimumHeight(min(child.minimumHeight(), _TIGHT_HEIGHT))
            self.adjustSize()

    def _turn_to(self, page: QWidget, _checked: bool = False) -> None:
        self._pages.setCurrentWidget(page)
        if page.focusProxy():  # A switch could not reach its field otherwise.
            page.setFocus()


Dialog = TypeVar("Dialog", bound=PagedDialog)


def open_one(kind: type[Dialog], preferences: Preferences, parent: QWidget | None = None) -> Dialog:
    """Not modal, so that the on-screen keys go on working."""
    shown = (window for window in QApplication.topLevelWidgets() if isinstance(window, kind) and window.isVisible())
    dialog = next(shown, None) or kind(preferences, parent)  # type: ignore[arg-type]
    dialog.fit_screen()
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog
