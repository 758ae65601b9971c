"""The window itself."""

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from keyboard_app.app.core import Core
from keyboard_app.translation import tr
from keyboard_app.ui.widgets.dialogs import dropped_files
from keyboard_app.ui.widgets.paged_dialog import PagedDialog
from keyboard_app.ui.words.page import Page
from keyboard_app.ui.words.pages import PAGES
from keyboard_app.ui.words.write_like_me import WriteLikeMe


class WordsDialog(PagedDialog):
    def __init__(self, core: Core, parent: QWidget | None) -> None:
        super().__init__(core, parent)
        self.setWindowTitle(tr("My words"))
        self.setAcceptDrops(True)
        for name, fill in PAGES.items():
            page = Page(core)
            fill(page)
            self.add_page(name, page)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        WriteLikeMe(self.core, dropped_files(event.mimeData()), self).show()
