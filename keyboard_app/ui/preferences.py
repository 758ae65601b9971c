"""The running app's settings and predictor: every window follows them, and changes are stored at once."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from keyboard_app.errors import ForetypeError
from keyboard_app.personal.settings import SettingsFile
from keyboard_app.personal.setup import Setup
from keyboard_app.prediction.predictor import Predictor


class Preferences(QObject):
    changed = Signal()
    failed = Signal(str)

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._file = SettingsFile(setup.profile)
        self.settings, self.predictor = setup.settings, setup.predictor

    def change(self, **changes: Any) -> None:
        """A model that does not open raises an error and changes nothing."""
        if "model" in changes:
            self.predictor = Predictor(changes["model"])
        self.settings = replace(self.settings, **changes)
        self.predictor.allow_offensive = self.settings.allow_offensive
        self.changed.emit()
        try:
            self._file.change(**changes)
        except ForetypeError as error:
            self.failed.emit(str(error))
