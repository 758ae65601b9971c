"""The window itself."""

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.widgets.dialogs import dropped_files
from keyboard_app.ui.widgets.paged_dialog import PagedDialog
from keyboard_app.ui.words.page import Page
from keyboard_app.ui.words.pages import PAGES
from keyboard_app.ui.words.write_like_me import WriteLikeMe


class WordsDialog(PagedDialog):
    def __init__(self, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__("My words", parent)
        self._preferences = preferences
        self.setAcceptDrops(True)
        for fill in PAGES:
            page = Page(preferences)
            fill(page)
            self.add_page(fill.__name__.capitalize(), page)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        WriteLikeMe(self._preferences, dropped_files(event.mimeData()), self).show()
