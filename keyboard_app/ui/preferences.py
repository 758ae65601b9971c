"""The running app's settings: every window follows them, and each change is stored at once."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.personal.settings import SettingsFile


class Preferences(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, profile: Path) -> None:
        super().__init__()
        self._file = SettingsFile(profile)
        self.settings, self.problem = self._file.load()

    def change(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.changed.emit()
        try:
            self._file.change(**changes)
        except ForetypeError as error:
            self.failed.emit(str(error))
