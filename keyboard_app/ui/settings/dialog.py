"""The one settings window of the writing window, the keyboard and the assistant."""

from PySide6.QtWidgets import QWidget

from keyboard_app.ui.preferences import Preferences
from keyboard_app.ui.settings.form import Form
from keyboard_app.ui.settings.pages import PAGES
from keyboard_app.ui.widgets.paged_dialog import PagedDialog


class SettingsDialog(PagedDialog):
    def __init__(self, preferences: Preferences, parent: QWidget | None) -> None:
        super().__init__("Settings", parent)
        for fill in PAGES:
            form = Form(preferences)
            fill(form)
            self.add_page(fill.__name__.capitalize(), form)
