"""The one settings window of the writing window, the keyboard and the assistant."""

from PySide6.QtWidgets import QWidget

from keyboard_app.app.core import Core
from keyboard_app.translation import tr
from keyboard_app.ui.settings.form import Form
from keyboard_app.ui.settings.pages import PAGES
from keyboard_app.ui.widgets.paged_dialog import PagedDialog


class SettingsDialog(PagedDialog):
    def __init__(self, core: Core, parent: QWidget | None) -> None:
        super().__init__(core, parent)
        self.setWindowTitle(tr("Settings"))
        for name, fill in PAGES.items():
            form = Form(core)
            fill(form)
            self.add_page(name, form)
